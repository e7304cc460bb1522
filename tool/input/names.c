/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "names.h"
#include "binary.h"
#include <fnmatch.h>
#define HAVE_DECL_BASENAME 1 /* Or libiberty declares its own.  */
#include <libiberty/demangle.h>

constexpr int MAX_WARNINGS = 5;

/* Keyed by signature, so that a unit read from a .gcda file finds its names too.  */
struct unit_names
{
  uint64_t signature, zero;
  const struct function_name *functions;
};

static struct cp_pool pool;
static struct cp_table known_units;

static void
add_names (const struct cp_profile *profile)
{
  CP_FOR_EACH (struct cp_unit, unit, &profile->units)
    {
      struct cp_descriptor descriptor = unit_descriptor (unit);
      uint64_t signature = descriptor_signature (&descriptor);
      const struct function_name *functions
          = cp_table_find (&known_units, signature, 0) ? NULL : unit_function_names (unit, &pool);
      if (functions)
        ((struct unit_names *)cp_table_get (&known_units, &pool, signature, 0,
                                            sizeof (struct unit_names)))
            ->functions = functions;
    }
}

static const char *
read_binary (const char *path)
{
  struct cp_profile *binary = profile_new ();
  const char *problem = binary_add_units (binary, path);
  add_names (binary);
  profile_free (binary);
  return problem;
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

bool
names_load (const struct cp_profile *profile, const GPtrArray *binaries, GError **error)
{
  static GHashTable *problems; /* By path; null once reported.  */
  static size_t warnings;
  if (!problems)
    {
      problems = g_hash_table_new (g_str_hash, g_str_equal);
      for (EACH (char, path, binaries))
        {
          const char *problem = read_binary (path);
          if (problem)
            return set_error (error, NULL, "%s: %s", path, problem);
        }
    }

  add_names (profile);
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
  return true;
}

const struct function_name *
find_function_name (uint64_t signature, uint32_t index)
{
  const struct unit_names *unit = cp_table_find (&known_units, signature, 0);
  return unit ? &unit->functions[index] : NULL;
}

const char *
function_symbol (const struct build *build, uint32_t index)
{
  const struct function_name *name = find_function_name (build->signature, index);
  return name ? name->symbol : NULL;
}

static bool
text_matches (const char *pattern, const char *text)
{
  return text && (g_str_equal (pattern, text) || fnmatch (pattern, text, 0) == 0);
}

bool
function_matches (const char *pattern, uint64_t signature, uint32_t index, uint32_t ident)
{
  guint64 number;
  if (g_ascii_isdigit (*pattern)
      && g_ascii_string_to_unsigned (pattern, 10, 0, UINT32_MAX, &number, NULL))
    return number == ident;
  const struct function_name *known = find_function_name (signature, index);
  if (!known || text_matches (pattern, known->symbol))
    return known != NULL;
  g_autofree char *name = demangle (known->symbol, strchr (pattern, '(') != NULL);
  return text_matches (pattern, name);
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
  const struct function_name *known = find_function_name (build->signature, index);
  report_text (row, "file", known ? known->file : NULL);
  report_count (row, "line", known ? known->line : 0);
}
