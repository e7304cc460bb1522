/* SPDX-License-Identifier: MIT-0  */
#include "loader.h"
#include "base/heat.h"
#include "machine.h"
#include "os/thread.h"
#include <linux/auxvec.h>
#include <linux/elf.h>

/* libc's struct dl_phdr_info.  */
struct loaded_object
{
  uintptr_t bias;
  const char *name;
  const Elf64_Phdr *segments;
  uint16_t segment_count;
  unsigned long long loads, unloads;
  size_t tls_module;
  const void *tls_block; /* Null unless this thread has it.  */
};

extern int dl_iterate_phdr (int (*) (struct loaded_object *, size_t, void *), void *) CP_OPTIONAL;
extern unsigned long getauxval (unsigned long) CP_OPTIONAL;
extern const unsigned char __ehdr_start[] CP_OPTIONAL_HIDDEN;

#define FOR_EACH_SEGMENT(segment, object, type)                                                    \
  for (const Elf64_Phdr *segment = (object)->segments;                                             \
       segment < (object)->segments + (object)->segment_count; segment++)                          \
    if (segment->p_type == (type))

struct search
{
  struct cp_instance *own;
  struct cp_survey common; /* What is the same for every module.  */
  bool past_first;
  uintptr_t tls_reach; /* Of the objects so far whose TLS is static.  */
};

/* The distances to a module's instance and to its start_module.  Null if it is not instrumented. */
static const int32_t *
note_in (const struct loaded_object *object)
{
  FOR_EACH_SEGMENT (segment, object, PT_NOTE)
  {
    uintptr_t at = object->bias + segment->p_vaddr, end = at + segment->p_memsz;
    uintptr_t alignment = segment->p_align == 8 ? 8 : 4;
    while (at + sizeof (Elf64_Nhdr) <= end)
      {
        const Elf64_Nhdr *note = (const Elf64_Nhdr *)at;
        uintptr_t value = ((uintptr_t)(note + 1) + note->n_namesz + alignment - 1) & -alignment;
        at = (value + note->n_descsz + alignment - 1) & -alignment;
        if (at <= end && note->n_namesz == sizeof CP_PREFIX
            && __builtin_memcmp (note + 1, CP_PREFIX, sizeof CP_PREFIX) == 0)
          return (const int32_t *)value;
      }
  }
  return NULL;
}

static void *
noted_address (const int32_t *distance)
{
  return (void *)((uintptr_t)distance + *distance);
}

static bool
object_holds (const struct loaded_object *object, const void *address)
{
  FOR_EACH_SEGMENT (segment, object, PT_LOAD)
  if ((uintptr_t)address - (object->bias + segment->p_vaddr) < segment->p_memsz)
    return true;
  return false;
}

/* The offset of the object's TLS from the thread pointer, if it is the same in every thread.  That
   is so for what was loaded at the start, whose blocks lie one after another.  */
static intptr_t
static_tls_offset (struct search *search, const struct loaded_object *object,
                   const Elf64_Phdr *segment, bool is_executable)
{
  uint64_t alignment = segment->p_align ? segment->p_align : 1;
  intptr_t offset = (uintptr_t)object->tls_block - cp_thread_pointer ();
  if (is_executable)
    offset = cp_first_tls_offset (segment->p_vaddr, segment->p_memsz, alignment);
  else if (!object->tls_block)
    return 0;
  uintptr_t reach = cp_tls_reach (offset, segment->p_memsz);
  if (reach > search->tls_reach + segment->p_memsz + 2 * alignment + 16)
    return 0;
  search->tls_reach = reach > search->tls_reach ? reach : search->tls_reach;
  return offset;
}

/* A relocation would make the loader spend static TLS on us, so a variable is found by its first
   value.  */
static intptr_t
find_tls_variable (const struct loaded_object *object, const Elf64_Phdr *segment, intptr_t offset,
                   uint64_t first_value)
{
  const unsigned char *image = (const unsigned char *)(object->bias + segment->p_vaddr);
  for (size_t at = -segment->p_vaddr % 8; at + 8 <= segment->p_filesz; at += 8)
    if (cp_load64 (image + at) == first_value)
      return cp_load64 ((void *)(cp_thread_pointer () + offset + at)) == first_value ? offset + at
                                                                                     : 0;
  return 0;
}

static void
find_code (const struct loaded_object *object, uintptr_t *start, uintptr_t *end)
{
  *start = UINTPTR_MAX;
  *end = 0;
  FOR_EACH_SEGMENT (segment, object, PT_LOAD)
  if ((segment->p_flags & (PF_X | PF_R)) == (PF_X | PF_R))
    {
      uintptr_t address = object->bias + segment->p_vaddr;
      *start = address < *start ? address : *start;
      *end = address + segment->p_memsz > *end ? address + segment->p_memsz : *end;
    }
}

/* Under dlmopen the first object is a library.  */
static bool
first_is_executable (const struct loaded_object *object)
{
  return !object->name || !object->name[0] || !getauxval
         || getauxval (AT_PHDR) == (uintptr_t)object->segments;
}

static CP_SELDOM int
inspect_object (struct loaded_object *given, size_t size, void *context)
{
  struct search *search = context;
  struct cp_survey *common = &search->common;
  struct loaded_object object = { 0 };
  __builtin_memcpy (&object, given, size < sizeof object ? size : sizeof object);
  bool is_executable = !search->past_first && first_is_executable (&object);
  search->past_first = true;
  common->has_unloaded = object.unloads > 0;

  /* A linker script may have dropped the note.  */
  const int32_t *note = note_in (&object);
  struct cp_instance *instance = note                                  ? noted_address (note)
                                 : object_holds (&object, search->own) ? search->own
                                                                       : NULL;
  if (is_executable && !object.bias)
    find_code (&object, &common->fixed_code_start, &common->fixed_code_end);
  if (is_executable && note)
    {
      common->leader = instance;
      common->start_module = noted_address (note + 1);
    }
  if (instance && !common->process)
    common->process = instance->process;

  bool is_wanted
      = instance && !instance->survey.is_done && (instance == search->own || common->leader);
  struct cp_survey survey = *common;
  FOR_EACH_SEGMENT (segment, &object, PT_TLS)
  {
    intptr_t offset = static_tls_offset (search, &object, segment, is_executable);
    if (!offset || !is_wanted)
      continue;
    survey.word_offset = find_tls_variable (&object, segment, offset, CP_NO_SHARD);
    survey.words_to_lend_offset = find_tls_variable (&object, segment, offset, CP_WORDS_TO_LEND);
  }
  if (is_wanted)
    {
      survey.is_done = true;
      survey.is_executable = is_executable;
      survey.name = object.name;
      find_code (&object, &survey.code_start, &survey.code_end);
      instance->survey = survey;
    }
  return !common->leader && common->process && search->own->survey.is_done;
}

static struct loaded_object
own_object (void)
{
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)__ehdr_start;
  if (!header)
    return (struct loaded_object){ 0 };
  return (struct loaded_object){ .bias = header->e_type == ET_DYN ? (uintptr_t)header : 0,
                                 .segments = (const Elf64_Phdr *)(__ehdr_start + header->e_phoff),
                                 .segment_count = header->e_phnum };
}

void
cp_survey_modules (struct cp_instance *own)
{
  struct search search = { .own = own };
  /* Only a static executable can lack it.  */
  if (dl_iterate_phdr)
    dl_iterate_phdr (inspect_object, &search);
  else
    {
      struct loaded_object object = own_object ();
      inspect_object (&object, sizeof object, &search);
      own->survey.is_executable = true;
    }
  own->survey.process = search.common.process;
}

static int
find_holder (struct loaded_object *object, size_t size, void *address)
{
  (void)size;
  return !object_holds (object, address) ? 0 : note_in (object) ? -1 : 1;
}

bool
cp_is_in_plain_module (void (*function) (void))
{
  return function && dl_iterate_phdr && dl_iterate_phdr (find_holder, function) > 0;
}

void
cp_stand_in_for_libc (void)
{
  if (!dl_iterate_phdr && !getauxval)
    cp_ensure_thread_pointer (cp_own_tls_size ());
}

size_t
cp_own_tls_size (void)
{
  struct loaded_object object = own_object ();
  size_t size = CP_PAGE_SIZE_MAX;
  FOR_EACH_SEGMENT (segment, &object, PT_TLS)
  size += (segment->p_memsz + segment->p_align + 7) & -8;
  return size;
}
