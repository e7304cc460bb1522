/* A module's life: the one place where its state changes.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_LIFE_H
#define CP_LIFE_H

#include "abi/instance.h"
#include "flush/flush.h"
#include "os/thread.h"

/* Work on some or all modules, under the process's lock.  */
struct cp_job
{
  struct cp_process *process;
  struct cp_hold hold;
  struct cp_pool scratch;
};

static inline bool
cp_is_open (enum cp_state state)
{
  return state == CP_COUNTING || state == CP_LINGERING;
}

/* Lets the module count: from its constructor, or since it is about to.  */
void cp_open_module (struct cp_job *, struct cp_instance *);

/* The same before its constructor has run, when there is nothing but memory.  */
void cp_open_module_early (struct cp_instance *);

enum cp_step
{
  CP_GO_ON,   /* Counting goes on as it was.  */
  CP_SUSPEND, /* It may not, so the side file goes.  */
  CP_FINISH   /* Nor will another flush come.  */
};

/* Flushes ONLY, or all modules if that is null, and takes the step.  */
void cp_write_modules (struct cp_job *, struct cp_instance *only, enum cp_flush, enum cp_step);

#endif
