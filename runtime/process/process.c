/* Whose counts these are, and whether instrumented code may find them by itself.
   SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/mman.h>

struct cp_process cp_process CP_LARGE;
struct cp_module_state cp_self;

_Static_assert(offsetof (struct cp_process, tls_offset) == CP_TLS_OFFSET_AT
                   && offsetof (struct cp_process, shared_shard) == CP_SHARED_SHARD_AT,
               "instrumented code reads these");

void
cp_claim_locked_process (void)
{
  if (cp_process.pid)
    return;
  cp_process.pid = CP_SYSCALL (getpid);
  if (!cp_self.watching_forks)
    {
      CP_SYSCALL (madvise, &cp_process, sizeof cp_process, MADV_WIPEONFORK);
      cp_self.watching_forks = true;
      return;
    }
  cp_clear_section (cp_seen_start, CP_SECTION_SIZE (seen));
  /* The parent's side file is not the child's to write to, nor to keep locked.  */
  if (cp_self.side_mapping)
    cp_replace_by_zeros (cp_self.side_mapping, cp_self.side_mapping_size);
  cp_self.side_mapping = 0;
}

/* Makes cp_process this process's, at first and after a fork.  */
void
cp_claim_process (void)
{
  /* Not a plain read, which on this fresh page would mean a second fault.  */
  if (CP_FETCH_ADD (cp_process.epoch, 0))
    return;
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  cp_claim_locked_process ();
  cp_release (hold);
}

/* Lets instrumented code find its counters without the runtime.  */
void
cp_open_fast_path (void)
{
  if (cp_process.arena && !cp_process.closer)
    CP_STORE (cp_process.tls_offset, cp_self.tls_offset);
}

void
cp_close_fast_path (void)
{
  CP_STORE (cp_process.tls_offset, 0);
  CP_STORE (cp_process.shared_shard, 0);
}
