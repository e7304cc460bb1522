/* The list of the process's instrumented modules.  They find it through an ELF note, because a
   version script can hide every symbol.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/elf.h>

/* The start of libc's struct dl_phdr_info.  */
struct loaded_object
{
  uintptr_t bias;
  const char *name;
  const Elf64_Phdr *segments;
  uint16_t segment_count;
  unsigned long long loads, unloads;
};

extern int dl_iterate_phdr (int (*) (struct loaded_object *, size_t, void *), void *) CP_OPTIONAL;

/* How far before a function its profile id can be.  */
#define CP_ID_DISTANCE_MAX 4096

struct cp_registry *cp_registry;

struct search
{
  bool past_executable, executable_is_member, found_self, has_unloaded;
  uintptr_t fixed_code_start, fixed_code_end;
};

/* Where the object keeps its cp_registry, or null if it is not instrumented.  */
static struct cp_registry **
registry_pointer (const struct loaded_object *object)
{
  for (const Elf64_Phdr *segment = object->segments;
       segment < object->segments + object->segment_count; segment++)
    {
      if (segment->p_type != PT_NOTE)
        continue;
      uintptr_t at = object->bias + segment->p_vaddr, end = at + segment->p_memsz;
      uintptr_t alignment = segment->p_align == 8 ? 8 : 4;
      while (at + sizeof (Elf64_Nhdr) <= end)
        {
          const Elf64_Nhdr *note = (const Elf64_Nhdr *)at;
          uintptr_t value = ((uintptr_t)(note + 1) + note->n_namesz + alignment - 1) & -alignment;
          at = (value + note->n_descsz + alignment - 1) & -alignment;
          if (at <= end && note->n_namesz == sizeof CP_PREFIX
              && __builtin_memcmp (note + 1, CP_PREFIX, sizeof CP_PREFIX) == 0)
            return (struct cp_registry **)(value + *(const int32_t *)value);
        }
    }
  return NULL;
}

static int
inspect_object (struct loaded_object *object, size_t size, void *context)
{
  struct search *search = context;
  uintptr_t start = UINTPTR_MAX, end = 0;
  for (const Elf64_Phdr *segment = object->segments;
       segment < object->segments + object->segment_count; segment++)
    if (segment->p_type == PT_LOAD && (segment->p_flags & (PF_X | PF_R)) == (PF_X | PF_R))
      {
        uintptr_t address = object->bias + segment->p_vaddr;
        start = address < start ? address : start;
        end = address + segment->p_memsz > end ? address + segment->p_memsz : end;
      }

  struct cp_registry **pointer = cp_registry ? NULL : registry_pointer (object);
  if (pointer)
    cp_registry = *pointer;
  if ((uintptr_t)inspect_object >= start && (uintptr_t)inspect_object < end)
    {
      search->found_self = true;
      cp_self.is_executable = !search->past_executable;
      cp_self.library_name = object->name;
      cp_self.code_start = start;
      cp_self.code_end = end;
    }
  if (!search->past_executable)
    {
      search->executable_is_member = pointer;
      search->has_unloaded = size >= sizeof *object && object->unloads > 0;
      search->fixed_code_start = object->bias ? 0 : start;
      search->fixed_code_end = object->bias ? 0 : end;
    }
  search->past_executable = true;
  return search->found_self && cp_registry;
}

struct cp_hold
cp_lock_modules (void)
{
  static uint64_t alone;
  return cp_acquire (cp_registry ? &cp_registry->lock : &alone);
}

bool
cp_join_registry (void)
{
  struct search search = { 0 };
  if (dl_iterate_phdr)
    dl_iterate_phdr (inspect_object, &search);
  else
    {
      /* Only a static executable can lack it.  */
      extern const unsigned char __ehdr_start[] CP_OPTIONAL_HIDDEN;
      const Elf64_Ehdr *header = (const Elf64_Ehdr *)__ehdr_start;
      if (header)
        inspect_object (
            &(struct loaded_object){ .bias = header->e_type == ET_DYN ? (uintptr_t)header : 0,
                                     .segments
                                     = (const Elf64_Phdr *)(__ehdr_start + header->e_phoff),
                                     .segment_count = header->e_phnum },
            0, &search);
      cp_self.is_executable = true;
    }

  if (!cp_registry && (cp_registry = cp_map_memory (sizeof *cp_registry)))
    {
      cp_registry->libgcov_pid = cp_process.pid;
      cp_registry->executable_is_member = search.executable_is_member;
      cp_registry->fixed_code_start = search.fixed_code_start;
      cp_registry->fixed_code_end = search.fixed_code_end;
    }
  if (!cp_registry)
    return false;

  struct cp_hold hold = cp_lock_modules ();
  if (search.has_unloaded)
    cp_broadcast (CP_CODE_LOADED, cp_self.code_start, cp_self.code_end);
  uint32_t free = 0;
  while (free < cp_registry->length && cp_registry->entries[free].handle)
    free++;
  if (free < CP_MODULES_MAX)
    {
      struct cp_registry_entry *entry = &cp_registry->entries[free];
      *entry = (struct cp_registry_entry){ cp_handle, cp_self.code_start, 0, false };
      CP_STORE (entry->code_end, cp_self.code_end);
      CP_STORE (cp_registry->length, cp_registry->length + (free == cp_registry->length));
      cp_registry->members++;
    }
  else
    cp_registry = NULL;
  cp_release (hold);
  return search.has_unloaded;
}

void
cp_leave_registry (bool unloading)
{
  struct cp_registry *registry = cp_registry;
  if (!registry)
    return;
  struct cp_hold hold = cp_lock_modules ();
  struct cp_registry_entry *entry = registry->entries;
  while (entry->handle != cp_handle)
    entry++;
  entry->handle = NULL;
  if (entry->is_call_target)
    cp_broadcast (CP_CODE_UNLOADING, entry->code_start, entry->code_end);
  CP_STORE (entry->code_end, 0);
  bool last = --registry->members == 0;
  cp_registry = NULL;
  cp_release (hold);
  if (last && unloading)
    cp_unmap_memory (registry, sizeof *registry);
}

/* For a new child, which has no other thread to lock out.  */
void
cp_broadcast_alone (int event, uintptr_t start, uintptr_t end)
{
  struct cp_registry *registry = cp_registry;
  if (!registry)
    cp_handle (event, start, end);
  for (uint32_t i = 0; registry && i < registry->length; i++)
    if (registry->entries[i].handle)
      registry->entries[i].handle (event, start, end);
}

void
cp_broadcast (int event, uintptr_t start, uintptr_t end)
{
  struct cp_hold hold = cp_lock_modules ();
  cp_broadcast_alone (event, start, end);
  cp_release (hold);
}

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
id_in_module (struct cp_registry *registry, uint64_t address)
{
  for (uint32_t i = 0, length = CP_LOAD (registry->length); i < length; i++)
    {
      struct cp_registry_entry *entry = &registry->entries[i];
      if (address < CP_LOAD (entry->code_end) && address >= entry->code_start)
        {
          entry->is_call_target = true;
          return id_before (address, entry->code_start);
        }
    }
  return 0;
}

/* The profile id of the function at ADDRESS; zero unless it was built with the plugin.  */
uint32_t
cp_target_id (uint64_t address)
{
  struct cp_registry *registry = cp_registry;
  uint32_t id = 0;
  if (address >= cp_self.code_start && address < cp_self.code_end)
    id = id_before (address, cp_self.code_start);
  else if (registry)
    id = id_in_module (registry, address);
  if (id || !registry || address < registry->fixed_code_start
      || address + CP_PLT_ENTRY_SIZE > registry->fixed_code_end)
    return id;

  /* In an executable that is not PIE, a library function's address is its PLT entry.  */
  const uint64_t *slot = cp_plt_slot ((const unsigned char *)address);
  return slot && *slot >= registry->fixed_code_end ? id_in_module (registry, *slot) : 0;
}
