/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "output.h"
#include "input/files.h"
#include "input/live.h"
#include "commands/options.h"
#include "support/staging.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* A reader does without the lock rather than wait longer for a stopped writer.  */
#define LOCK_ATTEMPTS 2000
#define LOCK_RETRY_USEC 1000

static const char *claimed_path;
static GPtrArray *claimed_companions;
static GArray *locked_files; /* Of struct stat.  */

/* Holds only receipts.  Final ones keep side files from counting again before they are deleted.  */
static struct cp_profile *receipts;

static bool
same_file (const struct stat *a, const struct stat *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool
is_locked_here (const struct stat *status)
{
  for (guint i = 0; locked_files && i < locked_files->len; i++)
    if (same_file (status, &g_array_index (locked_files, struct stat, i)))
      return true;
  return false;
}

bool
stat_between_appends (int fd, struct stat *status)
{
  if (fstat (fd, status) != 0)
    return false;
  if (!S_ISREG (status->st_mode) || is_locked_here (status))
    return true;
  for (int i = 0; i < LOCK_ATTEMPTS && flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       i++)
    g_usleep (LOCK_RETRY_USEC);
  bool known = fstat (fd, status) == 0;
  flock (fd, LOCK_UN);
  return known;
}

/* Keep PATH locked until the program ends.  */
static void
lock_profile (const char *path)
{
  for (struct stat opened, named;
       stat (path, &named) == 0 && S_ISREG (named.st_mode) && !is_locked_here (&named);)
    {
      int fd = open (path, O_RDWR | O_CLOEXEC); /* NFS locks only what may be written.  */
      if (fd < 0 && (fd = open (path, O_RDONLY | O_CLOEXEC)) < 0)
        fail_system ("replace", path);
      lock_out_writers (fd);
      if (fstat (fd, &opened) == 0 && stat (path, &named) == 0 && same_file (&opened, &named))
        g_array_append_val (locked_files, opened);
      else
        close (fd); /* It was folded meanwhile.  */
    }
}

void
output_claim (const char *path)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    fail ("name a profile to write; 'compactprof convert' makes .gcda files from it",
          "%s: is a directory", path);
  claimed_path = path;
  locked_files = g_array_new (false, false, sizeof (struct stat));
  lock_profile (path);
  claimed_companions = list_companions (path, ROLE_SIBLING);
  for (EACH (char, sibling, claimed_companions))
    lock_profile (sibling);
  receipts = profile_new ();
  g_autoptr (GPtrArray) side_files = list_companions (path, ROLE_SIDE_FILE);
  for (EACH (char, side_path, side_files))
    {
      struct side_file *side = side_file_open (side_path);
      if (side && !side->running)
        {
          cp_profile_add_receipt (receipts, side->header.identity.live_id, CP_WHOLE_FILE,
                                  CP_FINAL_SEQUENCE);
          g_ptr_array_add (claimed_companions, g_strdup (side_path));
        }
      g_clear_pointer (&side, side_file_free);
    }
}

bool
output_keeps_side_file (const char *profile, uint64_t live_id, uint64_t receipt)
{
  struct stat status;
  if (!receipts || stat (profile, &status) != 0 || !is_locked_here (&status))
    return false;
  if (cp_profile_sequence (receipts, live_id, CP_WHOLE_FILE) == CP_FINAL_SEQUENCE)
    return false;
  cp_profile_add_receipt (receipts, live_id, 1, receipt);
  return true;
}

void
output_bytes (const char *path, const void *data, size_t size)
{
  struct stat status;
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    {
      FILE *device = fopen (path, "we");
      if (!device || fwrite (data, 1, size, device) != size || fclose (device) != 0)
        fail_system ("write", path);
      return;
    }
  g_autofree char *target = realpath (path, NULL) ?: g_strdup (path);
  staging_begin ();
  g_autofree char *staged = stage_file (target, data, size, true);
  if (!staged)
    fail_system ("write", path);
  if (rename (staged, target) != 0)
    {
      int error = errno;
      unlink (staged);
      errno = error;
      fail_system ("replace", path);
    }
  staging_end ();
}

void
output_profile (struct cp_profile *profile)
{
  profile->loss = (struct cp_loss){ 0 }; /* It has been reported.  */
  profile->receipts = receipts->receipts;
  profile->id = profile_id_at (claimed_path);
  struct cp_writer writer = { .pool = profile->pool };
  cp_profile_write (&writer, profile);
  output_bytes (claimed_path, writer.data, writer.size);
  for (EACH (char, path, claimed_companions))
    if (unlink (path) != 0 && errno != ENOENT)
      fail ("delete it, or its runs will be added to the new profile's", "%s: cannot delete: %s",
            path, g_strerror (errno));
}

void
output_summary (const struct cp_profile *profile, json_object *report, size_t adjusted)
{
  struct run_summary summary = summarise_runs (profile);
  if (options.json)
    {
      report_text (report, "output", claimed_path);
      report_count (report, "units", profile->units.count);
      report_runs (report, summary);
      report_count (report, "adjusted_functions", adjusted);
      print_json (report);
    }
  else if (!options.quiet)
    {
      g_autofree char *path = printable (claimed_path), *runs = describe_runs (summary),
                      *repairs = describe_adjusted (adjusted);
      fprintf (g_str_equal (path, "/dev/stdout") ? stderr : stdout, "wrote %s: %zu unit%s, %s%s\n",
               path, profile->units.count, plural (profile->units.count), runs, repairs);
    }
}
