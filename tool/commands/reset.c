/* compactprof reset.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "abi/workflow.h"
#include "input/files.h"
#include "input/listing.h"
#include "input/live.h"
#include "input/past.h"
#include "options.h"
#include "model/report.h"
#include "support/path-set.h"
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool dry_run;

static error_t
parse_option (int key, char *, struct argp_state *)
{
  if (key != 'n')
    return ARGP_ERR_UNKNOWN;
  dry_run = true;
  return 0;
}

/* A listing takes any prof.bin for a profile.  */
static bool
is_foreign (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 && status.st_size >= CP_MAGIC_SIZE
         && !starts_like_profile (path);
}

/* Those of release 0.1.0 do not say where they belong, and nor does one without a whole header.  */
static bool
is_written_by_programs (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  struct cp_header start, header;
  if (!read_start (path, &start, sizeof start)
      || cp_header_parse (&header, (struct cp_bytes){ (void *)&start, sizeof start }) != CP_OK)
    return g_str_equal (name, CP_DEFAULT_PROFILE);
  struct past *past = past_read (&(GPtrArray){ (void **)&path, 1 });
  bool is_at_home = past->is_at_home;
  past_free (past);
  return is_at_home;
}

/* Adds to the set KEPT the listing's profiles that stay.  */
static void
find_kept (const struct listing *listing, GHashTable *kept, json_object *saved)
{
  for (EACH (char, path, listing->paths[ROLE_PROFILE]))
    if (is_foreign (path))
      {
        warning ("%s: is not a compactprof profile, so it stays", path);
        path_set_add (kept, path);
      }
    else if (!is_written_by_programs (path) && path_set_add (kept, path))
      {
        json_object_array_add (saved, report_string (path));
        if (!options.quiet && !options.json && may_warn_of_row (saved))
          note ("%s: was saved here, not written by a program, so it stays", path);
      }
}

/* Companions share their profile's fate.  */
static bool
stays (const char *path, GHashTable *kept)
{
  g_autofree char *owner = companion_owner (path);
  return g_hash_table_contains (kept, path) || (owner && stays (owner, kept));
}

static void
refuse_if_in_use (const GPtrArray *side_files)
{
  for (EACH (char, path, side_files))
    if (side_file_in_use (path))
      fail ("stop it first", "%s: a program is still counting here", path);
}

static bool
delete_listed (const struct listing *listing, GHashTable *kept, json_object *deleted,
               size_t counts[ROLE_COUNT])
{
  bool complete = true;
  for (size_t role = 0; role < ROLE_COUNT; role++)
    for (EACH (char, path, listing->paths[role]))
      if (stays (path, kept))
        continue;
      else if (dry_run || unlink (path) == 0)
        {
          if (role != ROLE_BOOKKEEPING)
            json_object_array_add (deleted, report_string (path));
          counts[role]++;
        }
      else if (errno != ENOENT)
        {
          report_error ("%s: cannot delete: %s", path, g_strerror (errno));
          complete = false;
        }
  return complete;
}

static int
run (void)
{
  g_autoptr (GArray) listings = g_array_new (false, false, sizeof (struct listing));
  g_array_set_clear_func (listings, (GDestroyNotify)listing_clear);
  for (EACH (char, directory, options.arguments))
    {
      if (!g_file_test (directory, G_FILE_TEST_IS_DIR))
        fail (NULL, "%s: is not a directory", directory);
      g_autoptr (GError) error = NULL;
      struct listing listing;
      list_directory (&listing, directory, true, &error);
      fail_on (error);
      g_array_append_val (listings, listing);
      refuse_if_in_use (listing.paths[ROLE_SIDE_FILE]);
    }

  g_autoptr (json_object) report = json_object_new_object ();
  report_flag (report, "dry_run", dry_run);
  json_object *deleted = report_list (report, "files");
  size_t counts[ROLE_COUNT] = { 0 };
  json_object *saved = report_list (report, "kept");
  g_autoptr (GHashTable) kept = path_set_new ();
  for (EACH_ELEMENT (struct listing, listing, listings))
    find_kept (listing, kept, saved);
  bool complete = true;
  for (EACH_ELEMENT (struct listing, listing, listings))
    complete &= delete_listed (listing, kept, deleted, counts);
  size_t gcda = counts[ROLE_GCDA], others = json_object_array_length (deleted) - gcda;
  if (options.json)
    print_json (report);
  else if (!options.quiet)
    printf ("%s %zu profile file%s and %zu .gcda file%s\n", dry_run ? "would delete" : "deleted",
            others, plural (others), gcda, plural (gcda));
  return complete ? STATUS_OK : STATUS_FAILED;
}

static const struct argp_option own_options[]
    = { { "dry-run", 'n', NULL, 0, "Delete nothing; with --json, list the files", 0 }, { 0 } };

const struct command reset_command = {
  .name = "reset",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "DIR...",
            .doc = "Delete the profiles and .gcda files in a directory.\n"
                   "Looks at any depth.  A profile goes only if programs wrote it there: copies "
                   "and the tool's outputs stay.\v"
                   "Example:\n"
                   "  compactprof reset build" },
  .shared_options = OPTIONS_SUMMARY,
  .min_arguments = 1,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
