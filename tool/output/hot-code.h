/* The hottest functions, call targets and values of a profile.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_HOT_CODE_H
#define TOOL_HOT_CODE_H

#include "model/sums.h"

/* Finds the functions that an indirect call's values stand for.  Set BUILDS and zero the rest.  */
struct callees
{
  struct builds *builds;
  struct cp_table by_ident;
};

/* Add "total" and the LIMIT most frequent "values" of a site of KIND.  SITE may be null.  */
void report_site (json_object *row, struct callees *, unsigned kind, const struct cp_top *site,
                  size_t limit);

/* Add the lists "hot_functions", "call_sites" and "value_sites", of at most LIMIT rows each.  */
void report_hot_code (json_object *report, const struct sums *, size_t limit);

#endif
