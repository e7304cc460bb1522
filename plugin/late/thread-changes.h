/* Which statements may go on in another thread or process than they began in.  */
#ifndef COMPACTPROF_THREAD_CHANGES_H
#define COMPACTPROF_THREAD_CHANGES_H

#include "target/gcc-compat.h"

bool may_change_thread (gimple *statement);

/* Those among them that can fork without the runtime hearing of it at once.  */
bool may_fork_unseen (gimple *statement);

/* Records whether a call to cfun may, as it now is; at first, for every function of the unit.  */
void note_thread_changes ();

#endif
