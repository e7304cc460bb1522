/* Where a function must find its block of counters.  */
#ifndef COMPACTPROF_LOOKUPS_H
#define COMPACTPROF_LOOKUPS_H

#include "gcc-compat.h"

/* Whether STATEMENT may go on in another thread or process than it began in.  */
bool may_change_thread (gimple *statement);

/* Records for the callers of cfun, which are compiled later, whether a call to it may.  */
void note_thread_changes ();

/* Calls BUILD for each lookup that the markers of cfun need, and inserts the result.  BUILD is
   given the marker that comes next in the same basic block, or null.  */
void insert_lookups (const std::function<gimple *(gimple *)> &build);

#endif
