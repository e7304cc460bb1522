/* The .gcda files of GCC 11 and later.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_GCDA_H
#define TOOL_GCDA_H

#include "model/gcc-version.h"
#include "model/model.h"

#define GCDA_SUFFIX ".gcda"

struct gcda_summary
{
  uint32_t stamp;
  uint64_t runs, sum_max;
};

typedef struct gcda
{
  struct gcda_summary summary;
  struct cp_descriptor descriptor; /* Without a name, hash or readers.  */
  GArray *shapes;                  /* Of struct cp_function_shape.  */
  struct cp_reader records;
} gcda_t;

/* Check all of FILE, which GCDA then points into.  Return null, or what is wrong with it.  Either
   way, GCDA needs gcda_clear.  */
const char *gcda_parse (struct gcda *, struct cp_bytes file);
void gcda_clear (struct gcda *);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (gcda_t, gcda_clear)

bool gcda_has_shape (const struct gcda *, const struct cp_descriptor *);
void gcda_add_counts (const struct gcda *, struct cp_counts *, uint64_t unit_hash);

/* Append the file for DESCRIPTOR's unit.  This trims the top-value sites in COUNTS.  */
void gcda_write (GByteArray *, const struct cp_descriptor *descriptor, struct gcda_summary,
                 struct cp_counts *counts);

#endif
