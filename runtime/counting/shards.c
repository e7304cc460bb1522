/* SPDX-License-Identifier: MIT-0  */
#include "shards.h"
#include "base/atomic.h"
#include "config/confinement.h"
#include "heap.h"
#include "os/memory.h"

/* A claim is a thread pointer and a thread id.  With no id the shard is never taken away, except by
   the next thread at that address.  */
#define CP_TID_BITS 22
#define CP_TID_MASK (((uint64_t)1 << CP_TID_BITS) - 1)

/* How many owners a new thread checks for having ended, before it makes a shard.  */
#define CP_PROBES 4

static uint64_t
claim_without_id (void)
{
  return cp_thread_pointer () >> 6 << CP_TID_BITS;
}

static uint64_t *
thread_word (const struct cp_instance *instance)
{
  return instance->tls_offset ? (uint64_t *)(cp_thread_pointer () + instance->tls_offset) : NULL;
}

static struct cp_shard **
thread_hint (const struct cp_instance *instance)
{
  return &instance->hints[(cp_thread_pointer () >> CP_HINT_SHIFT) % CP_HINTS];
}

struct cp_shard *
cp_add_shard (struct cp_arena *arena, uint64_t address, uint64_t claim)
{
  struct cp_shard *shard = (struct cp_shard *)address;
  shard->claim = claim;
  shard->word = address + CP_WORD_TAG;
  uint64_t next = CP_LOAD (arena->shards);
  do
    shard->next = next;
  while (!CP_SWAP_IF (arena->shards, &next, address));
  return shard;
}

struct cp_shard *
cp_own_shard (const struct cp_instance *instance)
{
  const uint64_t *word = thread_word (instance);
  if (word)
    return *word >= CP_WORD_TAG ? (struct cp_shard *)(*word - CP_WORD_TAG) : NULL;
  struct cp_shard *shard = instance->has_hints ? CP_LOAD (*thread_hint (instance)) : NULL;
  return shard && shard->thread == cp_thread_pointer () ? shard : NULL;
}

/* Two live threads never have one thread pointer, so a shard with ours is free for us.  */
static bool
claim_if_ours (struct cp_shard *shard, uint64_t claim)
{
  uint64_t old = CP_LOAD (shard->claim);
  if (old && (old ^ claim) > CP_TID_MASK)
    return false;
  return (old && !(old & CP_TID_MASK)) || CP_SWAP_IF (shard->claim, &old, claim);
}

static struct cp_shard *
claim_an_ended (struct cp_instance *instance, uint64_t claim)
{
  struct cp_counting *counting = instance->counting;
  for (unsigned i = 0; i < CP_PROBES; i++)
    {
      struct cp_shard *shard = CP_LOAD (counting->next_probe);
      shard = shard ? shard : (struct cp_shard *)CP_LOAD (counting->arena->shards);
      CP_STORE (counting->next_probe, (struct cp_shard *)shard->next);
      uint64_t old = CP_LOAD (shard->claim), id = old & CP_TID_MASK;
      if (id && cp_thread_has_ended (instance->process->image->pid, id)
          && CP_SWAP_IF (shard->claim, &old, claim))
        return shard;
    }
  return NULL;
}

static struct cp_shard *
find_further_shard (struct cp_instance *instance, bool has_word)
{
  struct cp_arena *arena = instance->counting->arena;
  uint64_t claim = claim_without_id ();
  /* A vfork child borrows its parent's thread, which outlives the child's id.  */
  bool knows_ids = has_word && !cp_is_confined (instance->process)
                   && cp_process_id () == instance->process->image->pid;
  if (knows_ids)
    claim |= cp_thread_id () & CP_TID_MASK;

  struct cp_shard *shard = CP_LOAD (*thread_hint (instance));
  if (shard && claim_if_ours (shard, claim))
    return shard;
  /* Another thread may have overwritten the hint.  */
  if (!has_word)
    CP_FOR_EACH_SHARD (each, arena)
  if (claim_if_ours (each, claim))
    return each;
  if (knows_ids && (shard = claim_an_ended (instance, claim)))
    return shard;
  unsigned char *blocks = cp_allocate (instance, instance->shard_size + sizeof *shard);
  return blocks ? cp_add_shard (arena, (uintptr_t)blocks + instance->shard_size, claim) : NULL;
}

static void
set_hint (struct cp_instance *instance, struct cp_shard *shard)
{
  instance->hints_are_used = true;
  CP_STORE (*thread_hint (instance), shard);
}

static unsigned char *
detour_window (const struct cp_instance *instance)
{
  return (unsigned char *)(((uintptr_t)instance->detours + CP_DETOUR_WINDOW) & -CP_DETOUR_WINDOW);
}

/* Entries are not aligned, so the first thread to come keeps all that its entry overlaps.  */
static void
add_detour (struct cp_instance *instance, const struct cp_shard *shard)
{
  uint16_t index = (uintptr_t)instance->detours + (shard->thread >> 8);
  unsigned char *entry = detour_window (instance) + index;
  const struct cp_detour detour = { shard->thread, shard->word - shard->thread };
  struct cp_hold hold = cp_lock_arena (instance);
  if (!cp_load64 (entry) && !cp_load64 (entry + 8))
    {
      __builtin_memcpy (entry + 8, &detour.distance, 8);
      __atomic_signal_fence (__ATOMIC_SEQ_CST);
      __builtin_memcpy (entry, &detour.thread, 8);
    }
  cp_release (hold);
}

void
cp_keep_shard (struct cp_instance *instance, struct cp_shard *shard)
{
  uint64_t claim = CP_LOAD (shard->claim);
  if (claim && (claim ^ claim_without_id ()) > CP_TID_MASK)
    return;
  CP_STORE (shard->claim, claim_without_id ());
  bool is_new = shard->thread != cp_thread_pointer ();
  shard->thread = cp_thread_pointer ();
  set_hint (instance, shard);
  instance->has_hints = true;
  if (CP_HAS_DETOURS && is_new && instance->takes_detours)
    add_detour (instance, shard);
}

void
cp_give_shard (struct cp_instance *instance, struct cp_shard *shard)
{
  uint64_t *word = thread_word (instance);
  if (!shard->claim)
    shard->claim = claim_without_id ();
  if (word)
    *word = shard->word;
  else
    cp_keep_shard (instance, shard);
}

struct cp_shard *
cp_claim_shard (struct cp_instance *instance)
{
  struct cp_counting *counting = instance->counting;
  struct cp_shard *shard = counting->first_shard;
  if (!claim_if_ours (shard, claim_without_id ()))
    {
      shard = find_further_shard (instance, instance->tls_offset);
      if (shard)
        set_hint (instance, shard);
      else
        {
          counting->arena->lost = true;
          shard = counting->first_shard;
        }
    }
  cp_give_shard (instance, shard);
  return shard;
}

void
cp_forget_shards (struct cp_instance *instance)
{
  uint64_t *word = thread_word (instance);
  if (word && *word >= CP_WORD_TAG)
    *word = CP_NO_SHARD;
  if (CP_HAS_DETOURS && instance->has_hints && instance->takes_detours)
    cp_clear_words (detour_window (instance), CP_DETOUR_WINDOW + sizeof (struct cp_detour));
  if (instance->hints_are_used)
    {
      instance->hints_are_used = instance->has_hints = false;
      cp_clear_words (instance->hints, CP_HINTS * sizeof *instance->hints);
    }
}

bool
cp_counts_alone (const struct cp_instance *instance)
{
  if (!instance->counting->arena || cp_is_only_thread (false))
    return true;
  CP_FOR_EACH_SHARD (shard, instance->counting->arena)
  if (shard->claim && (shard->claim ^ claim_without_id ()) > CP_TID_MASK)
    return false;
  return !instance->has_atomic_blocks;
}
