/* SPDX-License-Identifier: MIT-0  */
#include "modules.h"
#include "base/atomic.h"
#include "canary.h"
#include "counting/values.h"
#include "os/memory.h"
#include "os/thread.h"

#define MOST_TOUCHED (2 * CP_PAGE_SIZE_MAX)
#define MOST_PREFAULTED (4 << 20)

#define IMAGE_SIZE cp_round_to_pages (sizeof (struct cp_process_image))
#define PROCESS_SIZE (IMAGE_SIZE + sizeof (struct cp_process))

struct cp_process *
cp_make_process (const struct cp_survey *survey)
{
  unsigned char *memory = cp_map_memory (PROCESS_SIZE);
  if (!memory)
    return NULL;
  struct cp_process *process = (struct cp_process *)(memory + IMAGE_SIZE);
  process->image = (struct cp_process_image *)memory;
  CP_STORE (process->image->lock, 0); /* A page that is read first faults twice.  */
  process->image_is_wiped = cp_wipe_on_fork (memory, IMAGE_SIZE);
  process->pool = cp_pool_over (process->first_records, sizeof process->first_records);
  process->executable_is_member = survey->leader;
  process->fixed_code_start = survey->fixed_code_start;
  process->fixed_code_end = survey->fixed_code_end;
  return process;
}

void
cp_unmap_process (struct cp_process *process)
{
  cp_pool_release (&process->pool);
  cp_pool_release (&process->image->pool);
  cp_unmap_memory (process->image, PROCESS_SIZE);
}

/* A word is lent once, since threads keep what it held.  */
static intptr_t
choose_word (struct cp_process *process, const struct cp_survey *survey)
{
  if (survey->words_to_lend_offset && !process->next_lent_word)
    {
      process->next_lent_word = survey->words_to_lend_offset;
      process->words_to_lend = CP_LENT_WORDS;
    }
  if (survey->word_offset || !process->words_to_lend)
    return survey->word_offset;
  process->words_to_lend--;
  return process->next_lent_word += 8;
}

/* A slot is read before it is written, so each page of them would fault twice.  */
static void
prefault_slots (const struct cp_instance *instance)
{
  size_t size = instance->slot_count * sizeof *instance->slots;
  if (size <= MOST_TOUCHED)
    for (size_t at = 0; at < size; at += CP_PAGE_SIZE_MAX)
      CP_FETCH_ADD (instance->slots[at / sizeof *instance->slots], 0);
  else if (size <= MOST_PREFAULTED)
    cp_prefault (instance->slots, size);
}

void
cp_join_process (struct cp_process *process, struct cp_instance *instance)
{
  const struct cp_survey *survey = &instance->survey;
  if (survey->has_unloaded)
    CP_FOR_EACH_INSTANCE (other, process)
  cp_forget_targets (other, survey->code_start, survey->code_end, false);
  if (!process->libgcov_pid)
    process->libgcov_pid = process->image->pid;

  instance->slots_are_wiped
      = instance->slots_adjoin_room && (uintptr_t)instance->slots % CP_PAGE_SIZE_MAX == 0
        && cp_wipe_on_fork (instance->slots,
                            instance->halves[0] - (unsigned char *)instance->slots);
  prefault_slots (instance);
  CP_STORE (instance->process, process);
  intptr_t word = choose_word (process, survey);
  cp_watch_canary_if_needed (process, instance);
  CP_STORE (instance->tls_offset, instance->canary ? 0 : word);
  CP_STORE (instance->takes_detours, !instance->canary && !word);

  uint32_t free = 0;
  while (free < process->length && process->entries[free].instance)
    free++;
  process->members++;
  if (free == CP_MODULES_MAX)
    return;
  struct cp_member_entry *entry = &process->entries[free];
  *entry = (struct cp_member_entry){ instance, survey->code_start, 0, false };
  CP_STORE (entry->code_end, survey->code_end);
  CP_STORE (process->length, process->length + (free == process->length));
}

void
cp_leave_process (struct cp_instance *instance)
{
  struct cp_process *process = instance->process;
  process->members--;
  cp_stop_watching_canary (instance);
  for (struct cp_member_entry *entry = process->entries; entry < process->entries + process->length;
       entry++)
    if (entry->instance == instance)
      {
        entry->instance = NULL;
        if (entry->is_call_target)
          CP_FOR_EACH_INSTANCE (other, process)
        cp_forget_targets (other, entry->code_start, entry->code_end, true);
        CP_STORE (entry->code_end, 0);
      }
}
