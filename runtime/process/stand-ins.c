/* SPDX-License-Identifier: MIT-0  */
#include "stand-ins.h"
#include "events.h"
#include "fork.h"
#include "libgcov.h"
#include "self.h"

void
cp_gcov_dump (void)
{
  cp_event (CP_DUMP);
}

void
cp_gcov_reset (void)
{
  cp_event (CP_RESET);
}

static bool
has_canary (void)
{
  return cp_self.process && cp_self.process->canary.watchers;
}

void
cp_gcov_lock (void)
{
  if (has_canary ())
    cp_catch_up (cp_self.process);
  cp_libgcov_begin_call ();
}

void
cp_gcov_unlock (void)
{
  /* It has seen the call that we are about to make for all modules.  */
  if (has_canary ())
    cp_libgcov_take_news (&cp_self.process->canary);
  cp_event (cp_libgcov_end_call ());
}

/* With __gcov_mx these are all of one member of libgcov, which the linker so leaves out.  */
__attribute__ ((used, externally_visible)) void
__gcov_lock (void)
{
  cp_gcov_lock ();
}

__attribute__ ((used, externally_visible)) void
__gcov_unlock (void)
{
  cp_gcov_unlock ();
}
