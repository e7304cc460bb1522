/* SPDX-License-Identifier: MIT-0  */
#include "sides.h"
#include "base/atomic.h"
#include "checkpoint.h"
#include "config/confinement.h"
#include "config/settings.h"
#include "store/gather.h"
#include "store/index.h"
#include "store/side-file.h"
#include "store/spare.h"
#include "store/watcher.h"

struct cp_store_module
cp_store_module_of (const struct cp_instance *instance)
{
  return (struct cp_store_module){ instance->module_id, instance->units, instance->names,
                                   instance->settings.library_path };
}

static bool
same_text (const char *a, const char *b)
{
  return cp_bytes_compare (cp_text (a), cp_text (b)) == 0;
}

static const char *
keep_text (struct cp_process_image *image, const char *text)
{
  return (const char *)cp_bytes_copy (&image->pool, cp_text (text)).data;
}

static struct cp_side *
side_of_profile (struct cp_process_image *image, const char *path)
{
  struct cp_side *side = image->sides;
  while (side && !same_text (side->wanted_profile, path))
    side = side->next;
  if (side || !(side = cp_pool_allocate (&image->pool, sizeof *side)))
    return side;
  side->profile = side->wanted_profile = keep_text (image, path);
  side->next = image->sides;
  return image->pool.failed ? NULL : (image->sides = side);
}

/* Makes REQUEST, with the module's description.  */
static struct cp_store_result
describe_module (struct cp_instance *instance, struct cp_pool *scratch,
                 struct cp_store_request request)
{
  const struct cp_store_module module = cp_store_module_of (instance);
  /* An empty run tells "compactprof run" which .gcda files to watch, in case this one is killed. */
  struct cp_writer records = { .pool = scratch };
  if (cp_is_watched (request.path))
    {
      struct cp_run key = cp_current_run_key (instance, scratch);
      cp_write_run_record (&records, &key, NULL);
      cp_write_bytes (&records, request.records.data, request.records.size);
      request.records = cp_written (&records);
      cp_meet_watcher (scratch, request.path, false);
    }
  request.program = instance->process->program;
  request.modules = &module;
  request.module_count = 1;
  struct cp_store_result result = cp_store (scratch, &request);
  cp_consume_signal_of (result.error);
  if (!result.error)
    cp_meet_watcher (scratch, request.path, false);
  if (result.folded)
    cp_gather_all (scratch, result.path);
  return result;
}

static int
store_file_receipt (struct cp_instance *instance, struct cp_side *side, struct cp_pool *scratch,
                    uint64_t sequence)
{
  struct cp_side_identity *identity = &side->header->identity;
  struct cp_writer receipt = { .pool = scratch };
  cp_write_receipt_record (&receipt, identity->live_id, CP_WHOLE_FILE, sequence);
  return describe_module (instance, scratch,
                          (struct cp_store_request){ .path = side->profile,
                                                     .records = cp_written (&receipt),
                                                     .only_profile = identity->profile_id,
                                                     .only_here = true,
                                                     .id_copy = &identity->profile_id })
      .error;
}

/* Returns the store's error, if it came to that.  */
static int
open_side_beside (struct cp_instance *instance, struct cp_side *side, struct cp_pool *scratch,
                  const char *profile, unsigned mode)
{
  if (!same_text (side->profile, profile))
    side->profile = keep_text (instance->process->image, profile);
  struct cp_side_request request = { instance->process, scratch, mode, instance->half_size, false };
  if (!cp_side_create (side, &request))
    return 0;
  side->index.size = 0;
  /* By this a copy of the profile knows that it lacks a run.  */
  int error = store_file_receipt (instance, side, scratch, CP_OPEN_SEQUENCE);
  if (error)
    cp_side_close (side, true);
  if (request.folded)
    cp_gather_all (scratch, side->profile);
  return error;
}

/* Mostly the profile is there and is ours, so that the store need not be asked where runs go.  */
static void
open_side (struct cp_instance *instance, struct cp_side *side, struct cp_pool *scratch)
{
  const char *path = side->wanted_profile;
  struct stat status;
  cp_withdraw_spare (side);
  if (cp_status_of_link (path, &status) == 0 && cp_is_regular (&status)
      && status.st_uid == cp_file_user ())
    {
      int error = open_side_beside (instance, side, scratch, path, status.st_mode);
      side->refused = !side->header;
      if (!error || error == ETIMEDOUT)
        return;
    }
  struct cp_store_result chosen
      = describe_module (instance, scratch, (struct cp_store_request){ .path = path });
  if (chosen.error || !chosen.profile_id || cp_status_of_path (chosen.path, &status) != 0)
    return;
  open_side_beside (instance, side, scratch, chosen.path, status.st_mode);
  side->refused = !side->header;
}

/* A copy of the index spares a process with many libraries opening the profile for each.  */
static bool
ensure_described (struct cp_instance *instance, struct cp_side *side, struct cp_pool *scratch)
{
  if (cp_index_copy_has (side->index, instance->module_id) && !cp_is_watched (side->profile))
    return true;
  if (cp_side_reach (side) != CP_IN_REACH)
    return false;
  struct cp_store_result result = describe_module (
      instance, scratch,
      (struct cp_store_request){ .path = side->profile,
                                 .only_profile = side->header->identity.profile_id,
                                 .wants_index = !side->index.data && side->users > 1 });
  if (result.index.size)
    side->index = cp_bytes_copy (&instance->process->image->pool, result.index);
  return !result.error;
}

struct cp_side *
cp_find_side (struct cp_instance *instance, struct cp_pool *scratch)
{
  struct cp_process *process = instance->process;
  const char *path = cp_is_confined (process) ? NULL : cp_profile_path (instance, scratch);
  struct cp_side *side = path ? side_of_profile (process->image, path) : NULL;
  if (!side || side->refused || side->users == CP_SIDE_ARENAS_MAX)
    return NULL;
  if (side->header)
    return ensure_described (instance, side, scratch) ? side : NULL;
  open_side (instance, side, scratch);
  return side->header ? side : NULL;
}

void
cp_enter_side (struct cp_instance *instance, struct cp_side *side, struct cp_pool *scratch)
{
  struct cp_counting *counting = instance->counting;
  if (counting->side)
    {
      uint32_t entry = 0;
      while (side->header->arenas[entry])
        entry++;
      counting->side_entry = entry;
      /* Parts are used again, so that receipts stay few, and their sequences go on.  */
      counting->arena->part = entry + 1;
      cp_checkpoint_in_force (counting->arena)->sequence = side->last_sequence;
      side->users++;
      CP_STORE (side->header->arenas[entry], instance->extents[0].offset);
    }
  else if (!side->users)
    {
      store_file_receipt (instance, side, scratch, CP_FINAL_SEQUENCE);
      cp_side_close (side, true);
    }
}

void
cp_leave_side (struct cp_instance *instance, bool may_remove, struct cp_pool *scratch)
{
  struct cp_counting *counting = instance->counting;
  struct cp_side *side = counting->side;
  struct cp_hold hold = cp_lock_arena (instance);
  counting->side = NULL;
  cp_release (hold);
  CP_STORE (side->header->arenas[counting->side_entry], 0);
  const struct cp_checkpoint *last = counting->owes_tally
                                         ? cp_next_checkpoint (counting->arena)
                                         : cp_checkpoint_in_force (counting->arena);
  if (side->last_sequence < last->sequence)
    side->last_sequence = last->sequence;
  if (--side->users > 0)
    return;
  if (may_remove)
    cp_retire_side (instance->process, side, scratch);
  else if (cp_is_confined (instance->process))
    side->header = NULL; /* libgcov would not call munmap.  */
  else
    cp_side_close (side, false);
}
