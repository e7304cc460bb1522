/* SPDX-License-Identifier: MIT-0  */
#include "checkpoint.h"
#include "base/atomic.h"
#include "config/settings.h"
#include "counting/blocks.h"
#include "counting/heap.h"
#include "counting/targets.h"
#include "counting/values.h"

static struct cp_bytes
contents_of (const struct cp_buffer *buffer)
{
  return (struct cp_bytes){ (const unsigned char *)buffer->address, buffer->size };
}

/* The buffer's contents are undefined afterwards.  */
static bool
resize_buffer (struct cp_instance *instance, struct cp_buffer *buffer, size_t size)
{
  if (size > buffer->capacity)
    {
      size_t capacity = size + buffer->capacity / 2;
      void *memory = cp_allocate (instance, capacity);
      if (!memory)
        return false;
      *buffer = (struct cp_buffer){ (uintptr_t)memory, 0, capacity };
    }
  buffer->size = size;
  return true;
}

static bool
fill_buffer (struct cp_instance *instance, struct cp_buffer *buffer, struct cp_bytes bytes)
{
  if (!resize_buffer (instance, buffer, bytes.size))
    return false;
  __builtin_memcpy ((void *)buffer->address, bytes.data, bytes.size);
  return true;
}

/* Everything but the buffers.  */
static struct cp_checkpoint *
begin_checkpoint (struct cp_arena *arena)
{
  struct cp_checkpoint *next = cp_next_checkpoint (arena);
  __builtin_memcpy (next, cp_checkpoint_in_force (arena), offsetof (struct cp_checkpoint, taken));
  return next;
}

static struct cp_harvest
harvest_without_tally (struct cp_instance *instance)
{
  struct cp_arena *arena = instance->counting->arena;
  const struct cp_checkpoint *now = cp_checkpoint_in_force (arena);
  return (struct cp_harvest){ .view.arena = arena,
                              .since = contents_of (&now->taken),
                              .parity = now->parity,
                              .target_id = cp_target_id,
                              .context = instance };
}

struct cp_checkpoint *
cp_promise_checkpoint (struct cp_instance *instance, struct cp_harvest *job)
{
  *job = harvest_without_tally (instance);
  return begin_checkpoint (instance->counting->arena);
}

struct cp_checkpoint *
cp_prepare_checkpoint (struct cp_instance *instance, struct cp_harvest *job)
{
  struct cp_arena *arena = instance->counting->arena;
  const struct cp_checkpoint *now = cp_checkpoint_in_force (arena);
  struct cp_checkpoint *next
      = instance->counting->owes_tally ? cp_next_checkpoint (arena) : begin_checkpoint (arena);
  uint64_t words = cp_words_in_use (arena);
  *job = harvest_without_tally (instance);
  if (!fill_buffer (instance, &next->key, contents_of (&now->key))
      || !fill_buffer (instance, &next->discarded, contents_of (&now->discarded))
      || !resize_buffer (instance, &next->taken, (words ? words : 1) * 8))
    return NULL;
  next->parity = !now->parity;
  next->taken.size = words * 8;
  job->tally = (uint64_t *)next->taken.address;
  job->tally_words = words;
  return next;
}

void
cp_commit_checkpoint (struct cp_arena *arena)
{
  /* One store, so that no moment has the new version with the old one's flag.  */
  CP_STORE (arena->version, (arena->version & ~CP_PENDING) + 1);
}

static void
zero_word (unsigned kind, uint64_t *word, void *unused)
{
  (void)unused;
  if (cp_kind_rule (kind) == CP_TOP)
    cp_clear_site ((struct cp_site *)word);
  else if (*word)
    *word = 0;
}

void
cp_zero_counters (struct cp_instance *instance)
{
  struct cp_arena *arena = instance->counting->arena;
  cp_for_each_word (arena, zero_word, NULL);
  cp_checkpoint_in_force (arena)->taken.size = cp_checkpoint_in_force (arena)->discarded.size = 0;
}

void
cp_make_owed_tally (struct cp_instance *instance)
{
  struct cp_arena *arena = instance->counting->arena;
  if (!instance->counting->owes_tally)
    return;
  struct cp_harvest job;
  struct cp_checkpoint *next = cp_next_checkpoint (arena), *now = cp_checkpoint_in_force (arena);
  if (cp_prepare_checkpoint (instance, &job))
    {
      cp_harvest (&job, NULL);
      next->sealed = false;
      cp_commit_checkpoint (arena);
    }
  else
    {
      cp_zero_counters (instance);
      now->sequence = next->sequence;
      now->run_written = true;
      CP_STORE (arena->version, arena->version & ~CP_PENDING);
    }
  CP_STORE (instance->counting->owes_tally, false);
}

void
cp_update_run_key (struct cp_instance *instance, struct cp_pool *scratch)
{
  cp_make_owed_tally (instance);
  struct cp_arena *arena = instance->counting->arena;
  const struct cp_checkpoint *now = cp_checkpoint_in_force (arena);
  struct cp_run run = cp_current_run_key (instance, scratch);
  struct cp_writer key = { .pool = scratch };
  cp_write_run_head (&key, &run);
  if (cp_bytes_compare (cp_written (&key), contents_of (&now->key)) == 0)
    return;
  struct cp_checkpoint *next = begin_checkpoint (arena);
  next->run_written = false;
  next->largest_written = 0;
  if (!scratch->failed && fill_buffer (instance, &next->key, cp_written (&key))
      && fill_buffer (instance, &next->taken, contents_of (&now->taken))
      && fill_buffer (instance, &next->discarded, contents_of (&now->taken)))
    cp_commit_checkpoint (arena);
  else
    arena->lost = true;
}

static uint64_t
word_of (const struct cp_buffer *tally, size_t index)
{
  return index < tally->size / 8 ? ((const uint64_t *)tally->address)[index] : 0;
}

void
cp_discard_counts (struct cp_instance *instance)
{
  cp_make_owed_tally (instance);
  struct cp_arena *arena = instance->counting->arena;
  struct cp_checkpoint *now = cp_checkpoint_in_force (arena);
  cp_clear_unsubtractable (instance);
  struct cp_harvest job;
  struct cp_checkpoint *next = cp_prepare_checkpoint (instance, &job);
  if (!next || !resize_buffer (instance, &next->discarded, next->taken.size))
    {
      cp_zero_counters (instance);
      now->sealed = false;
      return;
    }
  cp_harvest (&job, NULL);
  for (size_t i = 0; i < job.tally_words; i++)
    ((uint64_t *)next->discarded.address)[i]
        = word_of (&now->discarded, i) + job.tally[i] - word_of (&now->taken, i);
  next->sealed = false;
  cp_commit_checkpoint (arena);
}
