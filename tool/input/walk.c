/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "walk.h"
#include "support/diagnostics.h"
#include <errno.h>
#include <fts.h>

bool
walk_directory (const char *directory, bool deep, file_visitor *visit, void *data, GError **error)
{
  char *roots[] = { (char *)directory, NULL };
  FTS *walk = fts_open (roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
  if (!walk)
    return set_system_error (error, "read", directory);
  bool complete = true;
  for (FTSENT *entry; complete && (entry = fts_read (walk));)
    {
      bool is_root = entry->fts_level == FTS_ROOTLEVEL;
      if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        {
          errno = entry->fts_errno;
          if (is_root)
            complete = set_system_error (error, "read", directory);
          else
            warning ("%s: not searched: %s", entry->fts_path, g_strerror (errno));
        }
      else if (entry->fts_info == FTS_D)
        {
          if (!is_root && (!deep || g_str_equal (entry->fts_name, ".git")))
            fts_set (walk, entry, FTS_SKIP);
        }
      else if (entry->fts_info != FTS_DP && entry->fts_info != FTS_DC)
        visit (entry->fts_path, entry->fts_name, data);
    }
  fts_close (walk);
  return complete;
}
