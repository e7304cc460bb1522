/* A process's side file, which holds its arenas and outlives it.  SPDX-License-Identifier: MIT-0 */
#ifndef CP_SIDE_FILE_H
#define CP_SIDE_FILE_H

#include "abi/instance.h"
#include "machine.h"

#define CP_SIDE_HEADER_SIZE CP_PAGE_SIZE_MAX

struct cp_side_request
{
  struct cp_process *process;
  struct cp_pool *scratch;
  unsigned profile_mode;
  uint64_t first_arena_size;
  bool folded; /* Set if gathering a dead file has folded the profile.  */
};

/* Makes the file beside SIDE's profile, in the seat of a dead process if it meets one.  Its header
   has no profile id yet.  */
bool cp_side_create (struct cp_side *, struct cp_side_request *);

#define CP_STRETCHES 2

/* The parts of an extent that keep their contents, or else those that are soon to be used.  */
struct cp_contents
{
  bool is_kept;
  struct cp_bytes stretches[CP_STRETCHES];
};

/* Puts EXTENT in the file, and sets its offset.  An extent without an address gets one; for one
   that has, the caller holds the process's lock.  All that is not kept is zero.  */
bool cp_side_map (struct cp_side *, struct cp_extent *extent, const struct cp_contents *);

/* Where there are many small modules, more are likely to follow, and one mapping serves several.
   Gives EXTENT an address there, which is never unmapped.  The caller holds the process's lock.  */
bool cp_side_take_stock (struct cp_side *, struct cp_extent *extent);

/* Takes back the space of an extent that nobody uses any more.  */
void cp_side_discard (struct cp_side *, const struct cp_extent *);

enum cp_reach
{
  CP_IN_REACH,
  CP_DELETED,
  CP_OUT_OF_REACH /* It is still there, but the process has changed its root or its user.  */
};

enum cp_reach cp_side_reach (const struct cp_side *);

/* Lets go of the file, after deleting it if REMOVE.  Arenas that are mapped stay so.  */
void cp_side_close (struct cp_side *, bool remove);

#endif
