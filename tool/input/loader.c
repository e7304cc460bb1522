/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loader.h"
#include "history.h"
#include "model/text-table.h"
#include <fnmatch.h>
#include <stdlib.h>

bool
is_selected (struct loader *loader, struct cp_bytes label)
{
  if (!loader->labels || loader->labels->len == 0)
    return true;
  g_autofree char *text = bytes_to_string (label);
  for (EACH (char, pattern, loader->labels))
    if (fnmatch (pattern, text, 0) == 0)
      return ++loader->selected_runs;
  return false;
}

bool
select_run (struct loader *loader, struct cp_run *run)
{
  if ((loader->history && !history_admit (loader->history, run))
      || !is_selected (loader, run->label))
    return false;
  if (!loader->keep_labels)
    run->label = cp_text (NULL);
  struct module_file *file
      = cp_table_get (&loader->module_files, &loader->pool, run->module_id, 0, sizeof *file);
  if (!file->path)
    file->path = (const char *)cp_bytes_copy (&loader->pool, cp_text (loader->path)).data;
  return true;
}

bool
loader_add_run (struct loader *loader, struct cp_run *run, const struct cp_counts *counts)
{
  if (!select_run (loader, run))
    return false;
  cp_counts_merge (&cp_profile_add_run (loader->profile, run, loader->weight)->counts, counts,
                   loader->weight);
  return true;
}

/* Files go by their real paths, since a fold gives the same profile another inode.  */
bool
is_first_visit (struct loader *loader, const char *path)
{
  g_autofree char *real = realpath (path, NULL) ?: g_canonicalize_filename (path, NULL);
  return text_table_add (&loader->seen_files, &loader->pool, real);
}

void
report_damage (struct loader *loader, const char *path, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  (loader->skip_damaged ? warning : report_error) ("%s: %s", path, text);
  loader->damage++;
}
