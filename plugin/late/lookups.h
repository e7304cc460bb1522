/* Where a function must find its block of counters.  */
#ifndef COMPACTPROF_LOOKUPS_H
#define COMPACTPROF_LOOKUPS_H

#include "target/gcc-compat.h"

/* Whether STATEMENT may go on in another thread or process than it began in.  */
bool may_change_thread (gimple *statement);

/* Records for the callers of cfun, which are compiled later, whether a call to it may.  */
void note_thread_changes ();

/* Makes a lookup.  NEXT is the marker that follows in the same basic block, or null.  */
typedef std::function<gimple *(gimple *next, bool seldom)> lookup_builder;

/* Inserts the lookups that the markers of cfun need.  */
void insert_lookups (const lookup_builder &build);

#endif
