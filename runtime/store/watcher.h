/* A program's side of "compactprof run"; see abi/workflow.h.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_WATCHER_H
#define CP_STORE_WATCHER_H

#include "base/pool.h"

/* Whether PATH is the profile of such a command.  */
bool cp_is_watched (const char *path);

/* If so, lets the tool catch up with it and with the .gcda files.  A CONFINED
   process only tells the tool, and does not wait.  */
void cp_meet_watcher (struct cp_pool *, const char *path, bool confined);

#endif
