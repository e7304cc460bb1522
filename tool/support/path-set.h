/* A set of paths, which owns them.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PATH_SET_H
#define TOOL_PATH_SET_H

#include <glib.h>

static inline GHashTable *
path_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* Returns whether PATH is new.  */
static inline bool
path_set_add (GHashTable *set, const char *path)
{
  return !g_hash_table_contains (set, path) && g_hash_table_add (set, g_strdup (path));
}

/* A new array of the paths in order, which last as long as they are in SET.  */
static inline GPtrArray *
path_set_list (GHashTable *set)
{
  GPtrArray *paths = g_ptr_array_sized_new (g_hash_table_size (set));
  g_autoptr (GList) keys = g_list_sort (g_hash_table_get_keys (set), (GCompareFunc)strcmp);
  for (const GList *key = keys; key; key = key->next)
    g_ptr_array_add (paths, key->data);
  return paths;
}

#endif
