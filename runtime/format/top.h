/* Top-value sites.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_TOP_H
#define CP_TOP_H

#include "rules.h"

/* How many values of one site are kept.  */
#define CP_TOP_IN_MEMORY 256
#define CP_TOP_IN_FILE 64
#define CP_TOP_IN_GCDA 32

struct cp_pair
{
  uint64_t value, count;
};

/* A top-value site.  */
struct cp_top
{
  uint64_t total;
  uint16_t length, capacity;
  bool lossy;             /* Values were dropped: a negative total in a .gcda file.  */
  struct cp_pair pairs[]; /* By rising value.  */
};

/* The first adds to a value's count alone, the second to the total.  SLOT is the site's element of
   its vector; a null one does nothing.  */
void cp_site_add_value (struct cp_pool *, uint64_t *slot, uint64_t value, uint64_t count);
void cp_site_add_total (struct cp_pool *, uint64_t *slot, uint64_t total, bool lossy);

/* Keeps the LIMIT most frequent values, the smaller value winning a tie.  */
void cp_top_trim (struct cp_top *, size_t limit);

#endif
