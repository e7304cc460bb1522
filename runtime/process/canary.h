/* A module built without the plugin may have libgcov's own __gcov_dump or __gcov_reset, which call
   nothing of ours.  They do visit a canary in libgcov's list.  A module that they would reach has
   no word, so that each lookup goes through a stub, which looks at the canary first.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_CANARY_H
#define CP_CANARY_H

#include "base/atomic.h"
#include "life.h"

/* The callers of these hold the process's lock.  */
void cp_watch_canary_if_needed (struct cp_process *, struct cp_instance *);
void cp_stop_watching_canary (struct cp_instance *);

/* For a forked child, whose parent may have been heeding it.  */
void cp_renew_canary (struct cp_process *);

/* Does to the watching modules what has been done to the canary.  */
void cp_heed_canary (struct cp_job *);

/* WORDS are a module's, and may be null.  */
static inline bool
cp_canary_has_news (const uint64_t *words)
{
  return words && (!CP_LOAD (words[0]) || (uint8_t)CP_LOAD (words[CP_CANARY_DUMPED / 8]));
}

#endif
