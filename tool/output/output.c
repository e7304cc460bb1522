/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "output.h"
#include "abi/workflow.h"
#include "input/claim.h"
#include "input/locks.h"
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

/* A profile is locked before it gets its name.  */
static bool
replace_file (const char *path, const void *data, size_t size, bool is_profile, GError **error)
{
  struct stat status;
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    {
      FILE *device = fopen (path, "we");
      bool written = device && fwrite (data, 1, size, device) == size;
      return (device && fclose (device) == 0 && written) || set_system_error (error, "write", path);
    }
  g_autofree char *target = realpath (path, NULL) ?: g_strdup (path);
  g_autofree char *staged = stage_file (target, data, size, true);
  if (!staged)
    return set_system_error (error, "write", path);
  int fd;
  if (is_profile)
    lock_profile (staged, &fd, NULL);
  if (rename (staged, target) == 0)
    return true;
  set_system_error (error, "replace", path);
  unlink (staged);
  return false;
}

bool
output_bytes (const char *path, const void *data, size_t size, GError **error)
{
  staging_begin ();
  bool replaced = replace_file (path, data, size, false, error);
  staging_end ();
  return replaced;
}

/* The new profile does not say where it belongs.  Without a sentinel, the next program will.  */
static void
remove_sentinel (void)
{
  g_autofree char *name = g_path_get_basename (claimed_path),
                  *directory = g_path_get_dirname (claimed_path),
                  *sentinel = g_build_filename (directory, CP_SENTINEL, NULL);
  if (g_str_equal (name, CP_DEFAULT_PROFILE))
    unlink (sentinel);
}

/* Until the companions are gone their runs are there twice, so neither a signal nor another merge
   may come in between.  */
bool
output_profile (struct cp_profile *profile, GError **error)
{
  profile->loss = (struct cp_loss){ 0 }; /* It has been reported.  */
  claim_prepare (profile);
  struct cp_writer writer = { .pool = profile->pool };
  cp_profile_write (&writer, profile);
  staging_begin ();
  bool replaced = replace_file (claimed_path, writer.data, writer.size, true, error)
                  && claim_delete_companions (error);
  if (replaced)
    remove_sentinel ();
  staging_end ();
  return replaced;
}

void
output_release (void)
{
  claim_release ();
}
