/* Telling the runtime of calls that end, replace or copy the process.  */
#ifndef COMPACTPROF_EVENTS_H
#define COMPACTPROF_EVENTS_H

/* Returns whether the unit may ask for libgcov's counters to be written too.  */
bool insert_event_calls ();

/* Whether the unit installs a signal handler, or prepares to be jumped to from one.  */
bool unit_handles_signals ();

#endif
