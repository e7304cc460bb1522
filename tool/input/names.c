/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "names.h"
#include "binary.h"
#include "files.h"
#include "commands/options.h"
#define HAVE_DECL_BASENAME 1 /* Or libiberty declares its own.  */
#include <libiberty/demangle.h>

#define MAX_WARNINGS 5

/* Keyed by signature, so that a unit read from a .gcda file finds its names too.  */
struct unit_names
{
  uint64_t signature, zero;
  const char **symbols;
};

struct names_entry
{
  uint64_t unit_hash, zero;
  struct cp_bytes text;
};

static struct cp_pool pool;
static struct cp_table known_units;

static void
add_unit_names (const struct cp_descriptor *descriptor, struct cp_bytes text)
{
  struct unit_names *unit
      = cp_table_get (&known_units, &pool, descriptor_signature (descriptor), 0, sizeof *unit);
  if (unit->symbols)
    return;
  unit->symbols = cp_pool_allocate (&pool, descriptor->function_count * sizeof *unit->symbols);
  const char *next = (const char *)cp_bytes_copy (&pool, text).data, *end = next + text.size;
  for (uint32_t i = 0; i < descriptor->function_count && next < end; next += strlen (next) + 1)
    unit->symbols[i++] = next + (*next == '*'); /* GCC's mark of an asm label.  */
}

static const char *
read_binary (const char *path)
{
  g_autoptr (GByteArray) units = g_byte_array_new (), names = g_byte_array_new ();
  const char *problem = binary_read_section (path, CP_NAMES_SECTION, names)
                            ?: binary_read_section (path, CP_UNITS_SECTION, units);
  if (problem || names->len == 0)
    return problem ?: units->len ? "has had its names removed" : "is not instrumented";

  struct cp_table entries = { 0 };
  struct cp_reader section = cp_reader_over (buffer_bytes (names));
  while (cp_reader_left (&section) > 0)
    {
      size_t size = cp_read_u32 (&section);
      uint64_t hash = cp_read_u64 (&section);
      struct names_entry *entry = cp_table_get (&entries, &pool, hash, 0, sizeof *entry);
      entry->text = cp_read_bytes (&section, size - sizeof (uint32_t) - sizeof hash);
    }
  bool damaged = section.failed;
  section = cp_reader_over (buffer_bytes (units));
  struct cp_descriptor descriptor;
  for (struct cp_unit_entry unit; cp_unit_entry_next (&section, &unit);)
    {
      const struct names_entry *entry = cp_table_find (&entries, unit.hash, 0);
      if (entry && cp_descriptor_parse (&descriptor, unit.descriptor))
        add_unit_names (&descriptor, entry->text);
    }
  return damaged || section.failed ? "has a damaged table of names" : NULL;
}

static bool
is_named (const struct cp_profile *profile, const struct cp_module *module)
{
  for (size_t i = 0; i < cp_module_size (module); i++)
    {
      struct cp_descriptor descriptor
          = unit_descriptor (find_unit (profile, cp_module_member (module, i).unit_hash));
      if (!cp_table_find (&known_units, descriptor_signature (&descriptor), 0))
        return false;
    }
  return true;
}

void
names_load (const struct cp_profile *profile)
{
  static GHashTable *problems; /* By path; null once reported.  */
  static size_t warnings;
  if (!problems)
    {
      problems = g_hash_table_new (g_str_hash, g_str_equal);
      for (EACH (char, path, options.binaries))
        {
          const char *problem = read_binary (path);
          if (problem)
            fail (NULL, "%s: %s", path, problem);
        }
    }

  void **modules = cp_table_sorted (&profile->modules, &pool);
  for (struct cp_module **module = (void *)modules; *module; module++)
    {
      g_autofree char *path = bytes_to_string ((*module)->path);
      if (g_hash_table_contains (problems, path) || is_named (profile, *module))
        continue;
      const char *problem = module_is_imported (*module) ? "hold no names" : read_binary (path) ?: "has been rebuilt";
      g_hash_table_insert (problems, g_steal_pointer (&path), (char *)problem);
    }

  /* Another binary may have had the same units.  */
  for (struct cp_module **module = (void *)modules; *module && warnings < MAX_WARNINGS; module++)
    {
      g_autofree char *path = bytes_to_string ((*module)->path);
      const char *problem = g_hash_table_lookup (problems, path);
      if (!problem || is_named (profile, *module))
        continue;
      warning ("%s %s, so functions go by their idents; '--binary' names an instrumented copy",
               module_is_imported (*module) ? ".gcda files"
               : *path                      ? path
                                            : "a binary",
               problem);
      g_hash_table_insert (problems, g_steal_pointer (&path), NULL);
      warnings++;
    }
}

const char *
function_symbol (const struct build *build, uint32_t index)
{
  const struct unit_names *unit = cp_table_find (&known_units, build->signature, 0);
  return unit && unit->symbols ? unit->symbols[index] : NULL;
}

char *
demangle (const char *symbol, bool with_parameters)
{
  return cplus_demangle_v3 (symbol, DMGL_ANSI | (with_parameters ? DMGL_PARAMS : 0));
}

void
report_function (json_object *row, const struct build *build, uint32_t index, uint32_t ident)
{
  const char *symbol = function_symbol (build, index);
  g_autofree char *name = symbol ? demangle (symbol, true) : g_strdup_printf ("%u", ident);
  report_text (row, "function", name ?: symbol);
  report_text (row, "symbol", symbol);
  report_count (row, "ident", ident);
  report_text (row, "unit", build->name);
}
