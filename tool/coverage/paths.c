/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "paths.h"
#include "gcov/destination.h"
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

static char *
resolve (const char *directory, const char *name, const GPtrArray *prefix_maps)
{
  g_autofree char *joined
      = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (directory, name, NULL);
  g_autofree char *plain = g_canonicalize_filename (joined, NULL);
  g_autofree char *mapped = map_prefix (prefix_maps, plain);
  if (mapped)
    return g_canonicalize_filename (mapped, NULL);
  /* After a symbolic link, ".." does not lead back.  */
  char *real
      = strstr (joined, "/../") && access (plain, F_OK) != 0 ? realpath (joined, NULL) : NULL;
  return real ?: g_steal_pointer (&plain);
}

const char *
source_path (const char *directory, const char *name, const GPtrArray *prefix_maps,
             const char *root)
{
  g_autofree char *path = resolve (directory, name, prefix_maps);
  g_autofree char *below_root = root && !g_path_is_absolute (name) && access (path, F_OK) != 0
                                    ? resolve (root, name, prefix_maps)
                                    : NULL;
  return g_intern_string (below_root && access (below_root, F_OK) == 0 ? below_root : path);
}

bool
is_system_header (const char *path)
{
  /* The last ones are for compilers that are installed elsewhere.  */
  static const char *const patterns[] = { "/usr/include/*",
                                          "/usr/local/include/*",
                                          "/usr/*-linux-*/include/*",
                                          "*/include/c++/[0-9]*/*",
                                          "*/lib*/gcc*/*/[0-9]*/include*/*",
                                          "*/sysroot/usr/include/*" };
  for (size_t i = 0; strstr (path, "/include") && i < G_N_ELEMENTS (patterns); i++)
    if (fnmatch (patterns[i], path, 0) == 0)
      return true;
  return false;
}
