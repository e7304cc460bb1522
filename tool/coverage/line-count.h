/* How often a source line ran.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LINE_COUNT_H
#define TOOL_LINE_COUNT_H

#include "block-counts.h"
#include "line-map.h"

typedef struct line_counter line_counter_t;

struct line_counter *line_counter_new (const struct line_map *, const struct block_counts *);
void line_counter_free (struct line_counter *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (line_counter_t, line_counter_free)

/* The count of the line that has the marks from FIRST up to END.  */
uint64_t count_line (struct line_counter *, const struct mark *first, const struct mark *end);

#endif
