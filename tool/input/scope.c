/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "scope.h"
#include "model/decoding.h"
#include "names.h"
#include "support/path-names.h"

static const char *
text_of (struct cp_bytes bytes)
{
  return bytes.size ? (const char *)bytes.data : "";
}

const char *
module_path_of (const struct cp_profile *profile, const struct cp_group *group)
{
  const char *module = text_of (find_module (profile, group->run.module_id)->path),
             *program = text_of (group->run.program);
  /* A library's name has a suffix, be it .so or one for a plugin.  */
  bool is_library = strchr (strrchr (module, '/') ?: module, '.');
  return *program && !is_library ? program : module;
}

/* A pattern may also be the end of a path.  */
static bool
matches_any (const GPtrArray *patterns, const char *path)
{
  for (EACH (char, pattern, patterns))
    {
      g_autofree char *anywhere = g_strconcat ("*/", pattern, NULL);
      if (path_matches (pattern, path, NULL)
          || (strchr (pattern, '/') && path_matches (anywhere, path, NULL)))
        return true;
    }
  return false;
}

static void
copy_item (struct cp_table *table, struct cp_pool *pool, const void *item, size_t size)
{
  const uint64_t *key = item;
  memcpy (cp_table_get (table, pool, key[0], key[1], size), item, size);
}

bool
narrow_to_modules (struct cp_profile *profile, const struct scope *scope, GError **error)
{
  if (scope->modules->len == 0)
    return true;
  struct cp_table groups = { 0 }, modules = { 0 };
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (matches_any (scope->modules, module_path_of (profile, group)))
      {
        copy_item (&groups, profile->pool, group, sizeof *group);
        copy_item (&modules, profile->pool, find_module (profile, group->run.module_id),
                   sizeof (struct cp_module));
      }
  profile->groups = groups;
  profile->modules = modules;
  return groups.count > 0
         || set_error (error, "'compactprof show' lists the modules",
                       "no module that ran matches '%s'", (char *)scope->modules->pdata[0]);
}

bool
scope_has_function (const struct scope *scope, const struct cp_descriptor *descriptor,
                    uint64_t signature, uint32_t index)
{
  if (scope->files->len == 0)
    return true;
  const struct function_name *name = find_function_name (signature, index);
  if (name && name->file)
    return matches_any (scope->files, name->file);
  g_autofree char *stored = bytes_to_string (descriptor->name), *unit = plain_name (stored);
  return matches_any (scope->files, unit);
}

struct search
{
  const struct scope *scope;
  bool found;
};

static bool
is_in_scope (const struct cp_descriptor *descriptor, uint64_t signature, uint32_t index,
             const struct cp_function_shape *, void *data)
{
  struct search *search = data;
  bool is_in = scope_has_function (search->scope, descriptor, signature, index);
  search->found |= is_in;
  return is_in;
}

bool
narrow_to_files (struct cp_profile *profile, const struct scope *scope, bool ignores_labels,
                 GError **error)
{
  struct search search = { scope, scope->files->len == 0 };
  return decode_counts (profile, search.found ? NULL : is_in_scope, &search, ignores_labels, error)
         && (search.found
             || set_error (error, "give a source file, a directory or a pattern such as '*parse*'",
                           "no instrumented function is in a file that matches '%s'",
                           (char *)scope->files->pdata[0]));
}
