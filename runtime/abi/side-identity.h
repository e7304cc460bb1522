/* How every side file begins, whatever its version: all that a fold needs to know of it.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_SIDE_IDENTITY_H
#define CP_SIDE_IDENTITY_H

#include <stdint.h>

/* A fold drops the receipts of a live id that its seat's file does not hold.  So LIVE_ID is set
   before the first receipt is appended, and stays until the last one is.  */
struct cp_side_identity
{
  uint64_t magic;
  uint64_t live_id; /* 0 in a spare file.  */
  uint64_t profile_id;
};

#define CP_SEAT_BITS 16

/* The number in the side file's name.  */
static inline unsigned
cp_seat_of (uint64_t live_id)
{
  return live_id & ((1u << CP_SEAT_BITS) - 1);
}

#endif
