/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "function-names.h"
#include "format/names.h"

static const char *
keep_text (struct cp_pool *pool, struct cp_bytes text)
{
  return (const char *)cp_bytes_copy (pool, text).data;
}

static const char *
keep_path (struct cp_pool *pool, struct cp_bytes directory_bytes, struct cp_bytes file_bytes)
{
  g_autofree char *directory = bytes_to_string (directory_bytes),
                  *file = bytes_to_string (file_bytes);
  if (!g_path_is_absolute (file) && !g_path_is_absolute (directory))
    return keep_text (pool, cp_text (file));
  g_autofree char *path
      = g_canonicalize_filename (file, g_path_is_absolute (file) ? "/" : directory);
  return keep_text (pool, cp_text (path));
}

const struct function_name *
unit_function_names (const struct cp_unit *unit, struct cp_pool *pool)
{
  struct cp_pool scratch = { 0 };
  struct cp_names names;
  struct function_name *result = NULL;
  if (unit->names.size && cp_names_read (&scratch, unit->names, &names)
      && names.count == unit_descriptor (unit).function_count)
    result = cp_pool_allocate (pool, names.count * sizeof *result);
  const unsigned char *last_file = NULL;
  const char *path = NULL;
  for (size_t i = 0; result && i < names.count; i++)
    {
      const struct cp_function_name *function = &names.functions[i];
      result[i].symbol = keep_text (pool, function->symbol);
      if (!function->line || !function->file.size)
        continue;
      if (last_file != function->file.data)
        path = keep_path (pool, names.directory, function->file);
      last_file = function->file.data;
      result[i].file = path;
      result[i].line = function->line;
    }
  cp_pool_release (&scratch);
  return result;
}
