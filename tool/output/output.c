/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "output.h"
#include "input/claim.h"
#include "commands/options.h"
#include "support/staging.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *claimed_path;

bool
output_claim (const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return set_error (error,
                      "name a profile to write; 'compactprof convert' makes .gcda files from it",
                      "%s: is a directory", path);
  claimed_path = path;
  return claim_profile (path, error);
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

bool
output_profile (struct cp_profile *profile, GError **error)
{
  profile->loss = (struct cp_loss){ 0 }; /* It has been reported.  */
  claim_prepare (profile);
  struct cp_writer writer = { .pool = profile->pool };
  cp_profile_write (&writer, profile);
  output_bytes (claimed_path, writer.data, writer.size);
  return claim_delete_companions (error);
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
