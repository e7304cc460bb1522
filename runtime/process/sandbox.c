/* SPDX-License-Identifier: MIT-0  */
#include "sandbox.h"
#include "counting/heap.h"
#include "counting/shards.h"

/* Set aside before the side file gets out of reach.  */
#define CP_SPARE_SHARDS 16
#define CP_SPARE_BYTES_MOST ((size_t)64 << 20)

static void
prepare_to_lose_access (struct cp_job *job)
{
  CP_FOR_EACH_INSTANCE (instance, job->process)
  {
    if (instance->counting->state == CP_FRESH)
      cp_open_module (job, instance);
    if (!cp_own_shard (instance))
      cp_claim_shard (instance);
    size_t spare = CP_SPARE_SHARDS * (instance->shard_size + CP_FIRST_HEAP_SIZE / 8);
    cp_reserve_heap (instance, spare < CP_SPARE_BYTES_MOST ? spare : CP_SPARE_BYTES_MOST);
  }
}

void
cp_enter_sandbox (struct cp_job *job, enum cp_event event)
{
  struct cp_process *process = job->process;
  prepare_to_lose_access (job);
  if (event == CP_BEFORE_CONFINING_THREAD && process->image->main_thread != cp_thread_pointer ())
    process->confinement = CP_OTHER_THREADS_CONFINED;
  else if (event != CP_BEFORE_LOSING_ACCESS)
    process->confinement = CP_ALL_CONFINED;
}
