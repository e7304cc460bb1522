/* Units that were built without the plugin still belong to libgcov, and a dump or a reset is for
   them too.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_LIBGCOV_H
#define CP_LIBGCOV_H

#include "abi/instance.h"

struct cp_libgcov cp_own_libgcov (void);
void cp_libgcov_dump (const struct cp_libgcov *);
void cp_libgcov_reset (const struct cp_libgcov *);

/* libgcov writes a module only once, unless it is reset.  */
void cp_libgcov_resume (const struct cp_libgcov *);

/* Numbers first runs in one series with libgcov, and speaks up if the program has replaced that. */
void cp_meet_libgcov (struct cp_instance *, struct cp_pool *scratch);

/* Around libgcov's own __gcov_dump or __gcov_reset.  The second says which it was.  */
void cp_libgcov_begin_call (void);
enum cp_event cp_libgcov_end_call (void);

/* What libgcov's own functions have done to a canary.  */
struct cp_libgcov_news
{
  bool began_with_dump, had_reset, ended_with_dump;
};

void cp_libgcov_add_canary (struct cp_canary *, struct gcov_process *master);
void cp_libgcov_remove_canary (struct cp_canary *);
struct cp_libgcov_news cp_libgcov_take_news (struct cp_canary *);

/* Whether libgcov's fork wrapper has started a child afresh since the first of these.  */
void cp_libgcov_watch_fork (const struct cp_libgcov *);
bool cp_libgcov_made_child (const struct cp_libgcov *);

#endif
