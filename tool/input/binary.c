/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "binary.h"
#include "files.h"
#include "format/names.h"
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

static const char *
read_sections (Elf *elf, const char *name, GByteArray *contents)
{
  size_t names;
  if (!elf || elf_kind (elf) != ELF_K_ELF)
    return "is not an ELF file";
  if (elf_getshdrstrndx (elf, &names) != 0)
    return "has damaged section headers";
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section));)
    {
      GElf_Shdr header;
      if (!gelf_getshdr (section, &header))
        return "has damaged section headers";
      if (header.sh_type == SHT_NOBITS
          || g_strcmp0 (elf_strptr (elf, names, header.sh_name), name) != 0)
        continue;
      const Elf_Data *data = elf_rawdata (section, NULL);
      if (!data || data->d_size > G_MAXINT)
        return "has a damaged section";
      g_byte_array_append (contents, data->d_buf, data->d_size);
      break;
    }
  return NULL;
}

static const char *
binary_read_section (const char *path, const char *name, GByteArray *contents)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    return errno == ENOENT ? "is gone" : g_strerror (errno);
  elf_version (EV_CURRENT);
  Elf *elf = elf_begin (fd, ELF_C_READ, NULL);
  const char *problem = read_sections (elf, name, contents);
  elf_end (elf);
  close (fd);
  return problem;
}

static const char *
add_names (struct cp_profile *profile, const char *path)
{
  g_autoptr (GByteArray) section = g_byte_array_new ();
  const char *problem = binary_read_section (path, CP_NAMES_SECTION, section);
  struct cp_reader reader = cp_reader_over (buffer_bytes (section));
  struct cp_bytes names;
  for (uint64_t unit_hash; cp_names_entry_next (&reader, &unit_hash, &names);)
    cp_profile_add_names (profile, unit_hash, names);
  return reader.failed ? "has a damaged table of names" : problem;
}

const char *
binary_add_units (struct cp_profile *profile, const char *path)
{
  g_autoptr (GByteArray) section = g_byte_array_new ();
  const char *problem = binary_read_section (path, CP_UNITS_SECTION, section);
  if (problem)
    return problem;
  if (section->len == 0)
    return "has no unit that was compiled with the plugin";
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  if (!cp_profile_add_section (profile, cp_text (absolute), buffer_bytes (section)))
    return "has a damaged table of units";
  return add_names (profile, path);
}
