/* Give each running thread a shard of its own.  Nothing happens when a thread ends: a later thread
   carries on in its shard.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/errno.h>

/* An owner is a thread pointer and a thread id.  With no id the shard is never taken away: its
   thread keeps no TLS word, so its successor at that address comes and goes unnoticed.  */
#define CP_TID_BITS 22
#define CP_TID_MASK (((uint64_t)1 << CP_TID_BITS) - 1)

/* How many owners a new thread checks for having ended, before it makes a shard.  */
#define CP_PROBES 4

static uint64_t
owner_without_id (uintptr_t thread_pointer)
{
  return thread_pointer >> 6 << CP_TID_BITS;
}

static struct cp_shard *
add_shard (struct cp_arena *arena, uint64_t base, uint64_t owner)
{
  struct cp_shard *shard = base ? cp_array_append (&arena->shards) : NULL;
  if (shard)
    {
      cp_side_back_range ((void *)base, arena->blocks.backed);
      CP_STORE (shard->base, base);
      CP_STORE (shard->owner, owner);
    }
  return shard;
}

static struct cp_shard *
make_shard (struct cp_arena *arena, uint64_t owner)
{
  uint64_t spare = __atomic_exchange_n (&cp_process.spare_shard, 0, __ATOMIC_ACQ_REL);
  if (spare)
    return add_shard (arena, spare, owner);
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  bool has_room = arena->shards.length < arena->shards.capacity;
  struct cp_shard *shard
      = has_room ? add_shard (arena, (uintptr_t)cp_arena_map (arena->blocks.capacity), owner)
                 : NULL;
  cp_release (hold);
  return shard;
}

/* Two live threads never have one thread pointer, so a shard with ours is free for us.  */
static bool
claim_if_ours (struct cp_shard *shard, uint64_t owner)
{
  uint64_t old = CP_LOAD (shard->owner);
  return old == owner || ((old ^ owner) <= CP_TID_MASK && CP_SWAP_IF (shard->owner, &old, owner));
}

static bool
claim_if_ended (struct cp_shard *shard, uint64_t owner)
{
  uint64_t old = CP_LOAD (shard->owner), id = old & CP_TID_MASK;
  return id && CP_SYSCALL (tgkill, cp_process.pid, id, 0) == -ESRCH
         && CP_SWAP_IF (shard->owner, &old, owner);
}

static struct cp_shard *
claim_shard (struct cp_arena *arena, uint64_t owner)
{
  struct cp_shard *shards = (struct cp_shard *)arena->shards.address;
  uint64_t count = cp_array_length (&arena->shards);
  for (uint64_t i = 0; i < count; i++)
    if (claim_if_ours (&shards[i], owner))
      return &shards[i];
  for (uint64_t i = 0; i < count && i < CP_PROBES; i++)
    {
      struct cp_shard *shard = &shards[CP_FETCH_ADD (cp_process.next_probe, 1) % count];
      if (claim_if_ended (shard, owner))
        return shard;
    }
  return make_shard (arena, owner);
}

uint64_t
cp_thread_shard (struct cp_arena *arena)
{
  uintptr_t thread = cp_thread_pointer ();
  uint64_t owner = owner_without_id (thread);
  uint64_t *word = cp_self.tls_offset ? (uint64_t *)(thread + cp_self.tls_offset) : NULL;
  if (word && *word - cp_process.epoch < CP_EPOCH_UNIT)
    return *word;
  /* A vfork child borrows its parent's thread, which outlives the child's id.  */
  if (word && CP_SYSCALL (getpid) == cp_process.pid)
    owner |= CP_SYSCALL (gettid) & CP_TID_MASK;

  struct cp_shard *shards = (struct cp_shard *)arena->shards.address;
  uint16_t *hint = &arena->hints[(thread * 0x9e3779b97f4a7c15u >> 48) % CP_SHARD_HINTS];
  struct cp_shard *shard = &shards[CP_LOAD (*hint)];
  if (!claim_if_ours (shard, owner))
    {
      shard = claim_shard (arena, owner);
      if (!shard)
        return 0;
      CP_STORE (*hint, shard - shards);
    }
  if (word)
    *word = shard->base + cp_process.epoch;
  return shard->base + cp_process.epoch;
}

uint64_t
cp_shared_shard (struct cp_arena *arena)
{
  if (!CP_LOAD (cp_process.shared_shard))
    {
      struct cp_hold hold = cp_acquire (&cp_process.lock);
      struct cp_shard *shard = cp_process.atomic_shard ? NULL : make_shard (arena, 0);
      if (shard)
        cp_process.atomic_shard = shard->base + cp_process.epoch;
      if (!cp_process.closer)
        CP_STORE (cp_process.shared_shard, cp_process.atomic_shard);
      cp_release (hold);
    }
  return cp_process.atomic_shard;
}
