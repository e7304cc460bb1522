/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "firmware.h"
#include "abi/bare.h"
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#define LINK_AGAIN "link it with the linker-script lines in bare.md, and do not strip it"

struct reading
{
  struct firmware *firmware;
  Elf *elf;
  size_t pointer_size;
  struct cp_table maps; /* Of struct keyed_maps.  */
};

struct keyed_maps
{
  uint64_t key, zero;
  struct cp_bytes bytes;
};

uint64_t
firmware_number (const struct firmware *firmware, const unsigned char *bytes, size_t size)
{
  uint64_t number = 0;
  for (size_t i = 0; i < size; i++)
    number = number << 8 | bytes[firmware->big_endian ? i : size - 1 - i];
  return number;
}

static struct cp_bytes
contents_of (Elf_Scn *section)
{
  const Elf_Data *data = elf_rawdata (section, NULL);
  return data && data->d_buf ? (struct cp_bytes){ data->d_buf, data->d_size } : cp_text (NULL);
}

/* The next section of that name after *SECTION, which starts as null.  */
static bool
next_section (Elf *elf, const char *name, Elf_Scn **section)
{
  size_t names;
  GElf_Shdr header;
  while (elf_getshdrstrndx (elf, &names) == 0 && (*section = elf_nextscn (elf, *section)))
    if (gelf_getshdr (*section, &header)
        && g_strcmp0 (elf_strptr (elf, names, header.sh_name), name) == 0)
      return true;
  return false;
}

/* What the program has at ADDRESS when it starts, or nothing.  */
static struct cp_bytes
initial_bytes (Elf *elf, uint64_t address, size_t size)
{
  GElf_Shdr header;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section));)
    if (gelf_getshdr (section, &header) && header.sh_flags & SHF_ALLOC
        && address - header.sh_addr < header.sh_size)
      {
        struct cp_reader reader = cp_reader_over (contents_of (section));
        cp_read_bytes (&reader, address - header.sh_addr);
        struct cp_bytes bytes = cp_read_bytes (&reader, size);
        if (!reader.failed)
          return bytes;
      }
  return cp_text (NULL);
}

static const char *
read_maps (struct reading *reading, struct cp_bytes section)
{
  struct cp_pool *pool = &reading->firmware->pool;
  struct cp_reader reader = cp_reader_over (cp_bytes_copy (pool, section));
  while (cp_reader_left (&reader))
    {
      if (cp_read_varint (&reader) != CP_BARE_VERSION)
        return "was built by another version of compactprof";
      struct cp_bytes bytes = cp_read_string (&reader);
      struct keyed_maps *maps
          = cp_table_get (&reading->maps, pool, cp_hash (bytes.data, bytes.size), 0, sizeof *maps);
      maps->bytes = bytes;
    }
  return reader.failed ? "has a damaged table of maps" : NULL;
}

static const char *
read_object (struct reading *reading, uint64_t address)
{
  struct firmware *firmware = reading->firmware;
  const size_t pointers = offsetof (struct cp_bare_object, counters);
  struct cp_bytes bytes
      = initial_bytes (reading->elf, address, pointers + 2 * reading->pointer_size);
  if (!bytes.size || memcmp (bytes.data, CP_BARE_OBJECT_MARK, strlen (CP_BARE_OBJECT_MARK)) != 0)
    return "lacks the data that describes its counters";
  const struct keyed_maps *maps = cp_table_find (
      &reading->maps, cp_load64 (bytes.data + offsetof (struct cp_bare_object, key)), 0);
  if (!maps)
    return "lacks the maps of some of its counters";
  struct firmware_object object = {
    .address = address,
    .counters_address = firmware_number (firmware, bytes.data + pointers, reading->pointer_size),
    .description = cp_bytes_copy (&firmware->pool, bytes),
    .words = firmware_number (firmware, bytes.data + offsetof (struct cp_bare_object, words), 4),
    .maps = maps->bytes
  };
  if (object.words > object.maps.size * CP_BARE_SITE_WORDS)
    return "has a damaged table of maps";
  g_array_append_val (firmware->objects, object);
  firmware->words += object.words;
  for (size_t i = 0; i < bytes.size; i++)
    firmware->id = cp_bare_check (firmware->id, bytes.data[i]);
  return NULL;
}

static void
read_targets (struct reading *reading, struct cp_bytes section)
{
  struct firmware *firmware = reading->firmware;
  size_t entry_size = reading->pointer_size + sizeof (uint32_t);
  for (size_t at = 0; at + entry_size <= section.size; at += entry_size)
    {
      struct call_target *target = cp_table_get (
          &firmware->targets, &firmware->pool,
          firmware_number (firmware, section.data + at, reading->pointer_size), 0, sizeof *target);
      target->id = cp_load32 (section.data + at + reading->pointer_size);
    }
}

static const char *
read_tables (struct reading *reading)
{
  const char *problem = NULL;
  for (Elf_Scn *at = NULL; !problem && next_section (reading->elf, CP_BARE_MAPS_SECTION, &at);)
    problem = read_maps (reading, contents_of (at));
  for (Elf_Scn *at = NULL; next_section (reading->elf, CP_BARE_TARGETS_SECTION, &at);)
    read_targets (reading, contents_of (at));
  for (Elf_Scn *at = NULL; next_section (reading->elf, CP_BARE_OBJECTS_SECTION, &at);)
    {
      struct cp_bytes list = contents_of (at);
      size_t size = reading->pointer_size;
      for (size_t i = 0; !problem && i + size <= list.size; i += size)
        problem = read_object (reading, firmware_number (reading->firmware, list.data + i, size));
    }
  return problem || reading->firmware->objects->len
             ? problem
             : "has no output section named " CP_BARE_OBJECTS_SECTION;
}

static struct firmware *
read_firmware (Elf *elf, const char *path, GError **error)
{
  GElf_Ehdr header;
  if (!gelf_getehdr (elf, &header) || header.e_type == ET_REL
      || !next_section (elf, CP_BARE_MAPS_SECTION, &(Elf_Scn *){ NULL }))
    return NULL;
  if (header.e_type != ET_EXEC)
    return set_error (error, "link it with -no-pie",
                      "%s: has no fixed addresses, which the bare runtime needs", path),
           NULL;

  struct firmware *firmware = g_new0 (struct firmware, 1);
  firmware->path = (const char *)cp_bytes_copy (&firmware->pool, cp_text (path)).data;
  firmware->big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  firmware->objects = g_array_new (false, false, sizeof (struct firmware_object));
  struct reading reading = { .firmware = firmware,
                             .elf = elf,
                             .pointer_size = gelf_getclass (elf) == ELFCLASS64 ? 8 : 4 };
  firmware->address_mask = UINT64_MAX >> (64 - 8 * reading.pointer_size);
  const char *problem = read_tables (&reading);
  if (!problem)
    return firmware;
  firmware_free (firmware);
  return set_error (error, LINK_AGAIN, "%s: %s", path, problem), NULL;
}

struct firmware *
firmware_open (const char *path, uint64_t module_id, GError **error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return set_system_error (error, "read", path), NULL;
  elf_version (EV_CURRENT);
  Elf *elf = elf_begin (fd, ELF_C_READ, NULL);
  struct firmware *firmware = read_firmware (elf, path, error);
  elf_end (elf);
  close (fd);
  if (firmware)
    firmware->module_id = module_id;
  return firmware;
}

void
firmware_free (void *data)
{
  struct firmware *firmware = data;
  g_array_unref (firmware->objects);
  cp_pool_release (&firmware->pool);
  g_free (firmware);
}
