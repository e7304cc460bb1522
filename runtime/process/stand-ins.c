/* SPDX-License-Identifier: MIT-0  */
#include "stand-ins.h"
#include "events.h"
#include "libgcov.h"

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

void
cp_gcov_lock (void)
{
  cp_libgcov_begin_call ();
}

void
cp_gcov_unlock (void)
{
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
