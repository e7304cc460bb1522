/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "receipts.h"
#include "abi/side-identity.h"
#include "files.h"
#include <stdlib.h>

static bool
leave_out (void *, struct cp_run *)
{
  return false;
}

struct cp_profile *
read_receipts (const char *path)
{
  struct stat status;
  g_autoptr (GByteArray) buffer = g_byte_array_new ();
  struct cp_profile *profile = profile_new ();
  if (read_file (path, buffer, &status))
    cp_profile_read (profile, buffer_bytes (buffer),
                     &(struct cp_read_options){ .select = leave_out });
  return profile;
}

bool
seat_holds (const char *side_path, uint64_t live_id)
{
  struct cp_side_identity identity;
  return read_start (side_path, &identity, sizeof identity) && identity.live_id == live_id;
}

static bool
is_beside (const char *profile, uint64_t live_id)
{
  g_autofree char *real
      = realpath (profile, NULL),
      *side = g_strdup_printf ("%s" CP_LIVE_SUFFIX "%u", real ?: profile, cp_seat_of (live_id));
  return seat_holds (side, live_id);
}

uint64_t
count_missing_side_files (const char *path, const struct cp_table *receipts)
{
  g_autoptr (GArray) absent = g_array_new (false, false, sizeof (uint64_t));
  CP_FOR_EACH (struct cp_receipt, receipt, receipts)
    if (receipt->part == CP_WHOLE_FILE && receipt->sequence != CP_FINAL_SEQUENCE
        && !is_beside (path, receipt->live_id))
      g_array_append_val (absent, receipt->live_id);
  if (absent->len == 0 || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return absent->len;

  /* A process may have ended since, and then has left its final receipt.  */
  struct cp_profile *now = read_receipts (path);
  uint64_t missing = 0;
  for (EACH_ELEMENT (uint64_t, live_id, absent))
    missing += cp_profile_sequence (now, *live_id, CP_WHOLE_FILE) == CP_OPEN_SEQUENCE;
  profile_free (now);
  return missing;
}
