/* SPDX-License-Identifier: MIT-0  */
#include "spare.h"
#include "base/atomic.h"
#include "gather.h"
#include "receipts.h"
#include "side-file.h"

/* The arenas stay mapped, so the lock must last as long as anything can write to them: in this
   process until it ends, but in a child of it beyond that.  */
static bool
may_leave_spare (const struct cp_process *process, const struct cp_side *side)
{
  const struct cp_process_image *image = process->image;
  if (!image->parent_forks_often || image->forks || !side->may_be_spare
      || !process->executable_is_member || !process->image_is_wiped)
    return false;
  CP_FOR_EACH_INSTANCE (instance, process)
  if (instance->has_pinned_blocks)
    return false;
  return true;
}

void
cp_retire_side (struct cp_process *process, struct cp_side *side, struct cp_pool *scratch)
{
  struct cp_process_image *image = process->image;
  if (may_leave_spare (process, side)
      && cp_seat_is_held (scratch, side->profile, image->parent_live_id))
    {
      CP_STORE (side->header->identity.profile_id, 0);
      CP_STORE (side->header->identity.live_id, 0);
      side->spare_header = side->header;
      side->header = NULL;
      return;
    }
  /* In this order, a child that ends later finds the seat empty.  */
  cp_side_close (side, true);
  if (cp_forks_often (image))
    cp_gather_all (scratch, side->profile);
}

void
cp_withdraw_spare (struct cp_side *side)
{
  if (!(side->header = side->spare_header))
    return;
  side->spare_header = NULL;
  /* Without its lock, a file that is still there could be taken while arenas are mapped to it.  */
  enum cp_reach reach = cp_side_reach (side);
  if (reach == CP_DELETED || (reach == CP_IN_REACH && cp_remove_file (side->path) == 0))
    cp_side_close (side, false);
  side->header = NULL;
}
