/* SPDX-License-Identifier: MIT-0  */
#include "lookup.h"
#include "base/heat.h"
#include "base/atomic.h"
#include "canary.h"
#include "counting/blocks.h"
#include "counting/values.h"
#include "fork.h"
#include "loader.h"
#include "self.h"

static CP_SELDOM __attribute__ ((noinline)) void
wake_module (struct cp_instance *instance)
{
  struct cp_counting *counting = instance->counting;
  if (!CP_LOAD (instance->process))
    {
      cp_stand_in_for_libc ();
      cp_open_module_early (instance);
      return;
    }
  /* Other threads are only racing with the end of the process, but the arena may be moving.  */
  if (CP_LOAD (counting->state) != CP_FRESH && counting->closer != cp_thread_pointer ()
      && !CP_LOAD (counting->owes_tally))
    {
      while (CP_LOAD (counting->lock) && !cp_holds (&counting->lock))
        ;
      return;
    }
  struct cp_job job;
  cp_begin_job (&job, instance->process);
  if (!cp_is_open (counting->state))
    cp_open_module (&job, instance);
  cp_end_job (&job);
}

uintptr_t
cp_find_block (uintptr_t map_and_entry)
{
  struct cp_instance *instance = cp_own_instance ();
  if (!cp_is_open (CP_LOAD (instance->counting->state)))
    wake_module (instance);
  if (cp_canary_has_news (CP_LOAD (instance->canary)))
    cp_catch_up (instance->process);
  return cp_block_pointer (instance, (const unsigned char *)(map_and_entry & -2), map_and_entry & 1,
                           cp_is_open (CP_LOAD (instance->counting->state)));
}

/* A child that no handler has told of its fork may come here before any lookup.  */
static void
count_in_own_site (struct cp_site *site, uint64_t value, uint64_t amount, bool is_target)
{
  if (!CP_LOAD (cp_self.counting->arena))
    wake_module (&cp_self);
  cp_count_in_site (&cp_self, site, value, amount, is_target);
}

void
cp_count_value (struct cp_site *site, uint64_t value, uint64_t amount)
{
  count_in_own_site (site, value, amount, false);
}

void
cp_count_target (struct cp_site *site, uint64_t address, uint64_t amount)
{
  count_in_own_site (site, address, amount, true);
}

void
cp_enter_resolver (void)
{
  if (!cp_self.process)
    cp_ensure_thread_pointer (cp_own_tls_size ());
}
