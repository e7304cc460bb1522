/* Noting where a profile belongs, and when "lcov -z" has been run there; see abi/workflow.h.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_HOME_H
#define CP_STORE_HOME_H

#include "locked-file.h"

/* Whether the profile PATH should have a sentinel, and has none.  */
bool cp_lacks_sentinel (struct cp_pool *, const char *path);

/* FILE is that profile or a sibling, and no other writer has it.  Makes the sentinel, and begins a
   generation.  */
void cp_renew_sentinel (struct cp_pool *, struct cp_locked_file *file, const char *path);

/* Whether a run that began at TIME may be from before the sentinel of the profile PATH.  */
bool cp_may_predate_sentinel (struct cp_pool *, const char *path, uint64_t time);

/* Does nothing unless FILE has no record yet.  */
void cp_note_home_if_new (struct cp_pool *, struct cp_locked_file *file, const char *path);

#endif
