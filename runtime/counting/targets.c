/* SPDX-License-Identifier: MIT-0  */
#include "targets.h"
#include "base/atomic.h"
#include "machine.h"

/* How far before a function its profile id can be.  */
#define CP_ID_DISTANCE_MAX 4096

static uint32_t
id_before (uint64_t address, uintptr_t code_start)
{
  const unsigned char *code = (const unsigned char *)address;
  while ((uintptr_t)code >= code_start + 8 && address - (uintptr_t)code < CP_ID_DISTANCE_MAX)
    {
      size_t padding = cp_padding_before (code);
      if (!padding)
        return cp_load32 (code - 4) == CP_ID_MAGIC ? cp_load32 (code - 8) : 0;
      code -= padding;
    }
  return 0;
}

static uint32_t
id_in_module (struct cp_process *process, uint64_t address)
{
  for (uint32_t i = 0, length = CP_LOAD (process->length); i < length; i++)
    {
      struct cp_member_entry *entry = &process->entries[i];
      if (address < CP_LOAD (entry->code_end) && address >= entry->code_start)
        {
          entry->is_call_target = true;
          return id_before (address, entry->code_start);
        }
    }
  return 0;
}

uint32_t
cp_target_id (void *caller, uint64_t address)
{
  const struct cp_instance *instance = caller;
  struct cp_process *process = instance->process;
  uint32_t id = 0;
  if (address >= instance->survey.code_start && address < instance->survey.code_end)
    id = id_before (address, instance->survey.code_start);
  else if (process)
    id = id_in_module (process, address);
  if (id || !process || address < process->fixed_code_start
      || address + CP_PLT_ENTRY_SIZE > process->fixed_code_end)
    return id;

  /* In an executable that is not PIE, a library function's address is its PLT entry.  */
  const uint64_t *slot = cp_plt_slot ((const unsigned char *)address);
  return slot && *slot >= process->fixed_code_end ? id_in_module (process, *slot) : 0;
}
