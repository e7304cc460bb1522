/* The coverage of all source files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_COVERAGE_H
#define TOOL_COVERAGE_H

#include "patch.h"
#include "unit-coverage.h"

struct coverage_request
{
  struct source_rules sources;
  const GPtrArray *includes, *excludes; /* Patterns.  */
  const struct patch *patch;            /* If not null, only the lines that it adds count.  */
  const struct labels *labels;
  enum label_detail label_detail;
  bool keeps_text, skips_unusable;
};

typedef struct coverage
{
  GPtrArray *files; /* Of struct file_coverage, by path.  Each has a line.  */
  char *root;
  struct totals totals;
  const struct labels *labels;
  size_t adjusted; /* Functions whose counts had to be repaired.  */
  bool is_of_patch;
} coverage_t;

/* UNITS are those of units_new.  Sources that are missing or have changed get warnings.  */
struct coverage *coverage_new (GArray *units, const struct coverage_request *, GError **);
void coverage_free (struct coverage *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (coverage_t, coverage_free)

#endif
