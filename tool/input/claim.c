/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "claim.h"
#include "files.h"
#include "format1/side-file.h"
#include "listing.h"
#include "live.h"
#include "locks.h"
#include "receipts.h"
#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

static struct
{
  GPtrArray *doomed;
  GPtrArray *held; /* Of struct side_file: the doomed ones, which no program may gather now.  */
  /* Its id and receipts.  Final ones keep side files from counting again until they are gone.  */
  struct cp_profile *remains;
  struct cp_table staying; /* The live ids of running programs.  */
} claim;

static void
copy_staying_receipts (const char *path)
{
  struct cp_profile *old = read_receipts (path);
  CP_FOR_EACH (struct cp_receipt, receipt, &old->receipts)
    if (cp_table_find (&claim.staying, receipt->live_id, 0))
      cp_profile_add_receipt (claim.remains, receipt->live_id, receipt->part, receipt->sequence);
  profile_free (old);
}

static void
doom_side_file (const char *path, uint64_t live_id)
{
  cp_profile_add_receipt (claim.remains, live_id, CP_WHOLE_FILE, CP_FINAL_SEQUENCE);
  g_ptr_array_add (claim.doomed, g_strdup (path));
}

static bool
claim_side_file (const char *path, GError **error)
{
  if (is_format1_side_name (path))
    {
      g_autoptr (format1_side_t) side = format1_side_open (path);
      if (side && side->running)
        return set_error (error, "stop it first, or write to another file",
                          "%s: a program built with an older compactprof is still counting here",
                          path);
      if (side)
        doom_side_file (path, side->live_id);
      return true;
    }
  struct side_file *side = side_file_open (path);
  if (!side)
    return side_file_remove_if_idle (path), true;
  uint64_t live_id = side->header.identity.live_id;
  /* One that has just left its seat is in the profile, and the seat may be another's.  */
  if (side->running || (!side->problem && !seat_holds (path, live_id)))
    {
      cp_table_get (&claim.staying, claim.remains->pool, live_id, 0, KEY_ONLY);
      side_file_free (side);
      return true;
    }
  if (!side->problem)
    side_file_mark_gathered (side);
  doom_side_file (path, live_id);
  g_ptr_array_add (claim.held, side);
  return true;
}

/* A sibling is deleted afterwards, but a running program writes only to the file that it began
   with.  */
static bool
claim_sibling (const char *path, GError **error)
{
  int fd;
  if (!lock_profile (path, &fd, error))
    return false;
  g_ptr_array_add (claim.doomed, g_strdup (path));
  g_autoptr (GPtrArray) side_files = list_companions (path, ROLE_SIDE_FILE);
  for (EACH (char, side_path, side_files))
    if (side_file_in_use (side_path))
      return set_error (error, "stop it first, or write to another file",
                        "%s: a program is still counting here", side_path);
    else if (!claim_side_file (side_path, error))
      return false;
  return true;
}

static uint64_t
profile_id_at (const char *path)
{
  struct cp_header start, header;
  return read_start (path, &start, sizeof start)
                 && cp_header_parse (&header, (struct cp_bytes){ (void *)&start, sizeof start })
                        == CP_OK
             ? header.id
             : 0;
}

static void
allow_many_open_files (void)
{
  struct rlimit limit;
  if (getrlimit (RLIMIT_NOFILE, &limit) == 0)
    setrlimit (RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
}

bool
claim_profile (const char *path, GError **error)
{
  int fd;
  if (!lock_profile (path, &fd, error))
    return false;
  forget_companions ();
  claim.remains = profile_new ();
  claim.remains->id = profile_id_at (path);
  claim.doomed = g_ptr_array_new_with_free_func (g_free);
  claim.held = g_ptr_array_new_with_free_func (side_file_free);
  allow_many_open_files ();
  g_autoptr (GPtrArray) siblings = list_companions (path, ROLE_SIBLING);
  for (EACH (char, sibling, siblings))
    if (!claim_sibling (sibling, error))
      return false;
  g_autoptr (GPtrArray) side_files = list_companions (path, ROLE_SIDE_FILE);
  for (EACH (char, side_path, side_files))
    if (!claim_side_file (side_path, error))
      return false;
  if (claim.staying.count > 0)
    copy_staying_receipts (path);
  return true;
}

bool
claim_keeps_side_file (const char *profile, uint64_t live_id)
{
  return claim.remains && is_locked_here (profile)
         && cp_profile_sequence (claim.remains, live_id, CP_WHOLE_FILE) != CP_FINAL_SEQUENCE;
}

void
claim_prepare (struct cp_profile *replacement)
{
  replacement->id = claim.remains->id;
  replacement->receipts = claim.remains->receipts;
}

bool
claim_delete_companions (GError **error)
{
  for (EACH (char, path, claim.doomed))
    if (unlink (path) != 0 && errno != ENOENT)
      return set_error (error, "delete it, or its runs will be added to the new profile's",
                        "%s: cannot delete: %s", path, g_strerror (errno));
  return true;
}

void
claim_release (void)
{
  g_clear_pointer (&claim.held, g_ptr_array_unref);
  unlock_all_profiles ();
  g_clear_pointer (&claim.doomed, g_ptr_array_unref);
  g_clear_pointer (&claim.remains, profile_free);
  claim.staying = (struct cp_table){ 0 };
}
