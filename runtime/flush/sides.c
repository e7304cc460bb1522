/* SPDX-License-Identifier: MIT-0  */
#include "sides.h"
#include "base/atomic.h"
#include "config/confinement.h"
#include "config/settings.h"
#include "os/memory.h"
#include "store/gather.h"
#include "store/side-file.h"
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

static bool
store_file_receipt (struct cp_side *side, struct cp_pool *scratch, uint64_t sequence)
{
  const struct cp_side_identity *identity = &side->header->identity;
  struct cp_writer receipt = { .pool = scratch };
  cp_write_receipt_record (&receipt, identity->live_id, CP_WHOLE_FILE, sequence);
  int error = cp_store (scratch, &(struct cp_store_request){ .path = side->profile,
                                                             .records = cp_written (&receipt),
                                                             .only_profile = identity->profile_id })
                  .error;
  cp_consume_signal_of (error);
  return !error;
}

static bool
open_side (struct cp_process *process, struct cp_side *side, struct cp_pool *scratch,
           struct cp_store_result profile)
{
  struct cp_process_image *image = process->image;
  if (!same_text (side->profile, profile.path))
    side->profile = keep_text (image, profile.path);
  if (!cp_side_create (side, &image->pool, scratch, image->pid))
    return false;
  /* A child that kept the header would keep its lock.  */
  if (process->image_is_wiped)
    cp_drop_on_fork (side->header, CP_SIDE_HEADER_SIZE);
  side->header->identity.profile_id = profile.profile_id;
  /* By this a copy of the profile knows that it lacks a run.  */
  if (store_file_receipt (side, scratch, CP_OPEN_SEQUENCE))
    return true;
  cp_side_close (side, true);
  return false;
}

struct cp_side *
cp_find_side (struct cp_instance *instance, struct cp_pool *scratch)
{
  struct cp_process *process = instance->process;
  const char *path = cp_is_confined (process) ? NULL : cp_profile_path (instance, scratch);
  struct cp_side *side = path ? side_of_profile (process->image, path) : NULL;
  if (!side || side->refused || side->users == CP_SIDE_ARENAS_MAX
      || (side->header && cp_side_reach (side) != CP_IN_REACH))
    return NULL;

  const struct cp_store_module module = cp_store_module_of (instance);
  /* An empty run tells "compactprof run" which .gcda files to watch, in case this one is killed. */
  struct cp_writer announcement = { .pool = scratch };
  if (cp_is_watched (path))
    {
      struct cp_run key = cp_current_run_key (instance, scratch);
      cp_write_run_record (&announcement, &key, NULL);
    }
  struct cp_store_result profile = cp_store (
      scratch, &(struct cp_store_request){
                   .path = side->header ? side->profile : path,
                   .program = process->program,
                   .modules = &module,
                   .module_count = 1,
                   .records = cp_written (&announcement),
                   .only_profile = side->header ? side->header->identity.profile_id : 0 });
  cp_consume_signal_of (profile.error);
  if (profile.error || !profile.profile_id)
    return NULL;
  cp_meet_watcher (scratch, path, false);
  if (profile.folded)
    cp_gather_all (scratch, profile.path);
  side->refused = !side->header && !open_side (process, side, scratch, profile);
  return side->refused ? NULL : side;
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
      counting->arena->part = ++side->parts;
      side->users++;
      CP_STORE (side->header->arenas[entry], instance->extents[0].offset);
    }
  else if (!side->users)
    {
      store_file_receipt (side, scratch, CP_FINAL_SEQUENCE);
      cp_side_close (side, true);
    }
}

void
cp_leave_side (struct cp_instance *instance, bool may_remove)
{
  struct cp_counting *counting = instance->counting;
  struct cp_side *side = counting->side;
  struct cp_hold hold = cp_lock_arena (instance);
  counting->side = NULL;
  cp_release (hold);
  CP_STORE (side->header->arenas[counting->side_entry], 0);
  if (--side->users == 0 && cp_is_confined (instance->process))
    side->header = NULL; /* libgcov would not call munmap.  */
  else if (side->users == 0)
    cp_side_close (side, may_remove);
}
