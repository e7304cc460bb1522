/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "target.h"
#include "flow/flow.h"
#include "gcov/destination.h"
#include "gcov/gcda.h"
#include <errno.h>

struct target
target_choose (const struct build *newest)
{
  uint32_t wanted;
  g_autofree char *notes = newest->older || newest->stamps->len > 1 ? find_notes (newest) : NULL;
  if (notes && read_notes_stamp (notes, &wanted))
    for (const struct build *build = newest; build; build = build->older)
      for (EACH_ELEMENT (struct stamp, stamp, build->stamps))
        if (stamp->value == wanted)
          return (struct target){ .build = build, .stamp = wanted, .fits_notes = true };
  const struct stamp *stamps = (void *)newest->stamps->data, *best = stamps;
  for (guint i = 1; i < newest->stamps->len; i++)
    if ((COMPARE (stamps[i].newest, best->newest) ?: COMPARE (stamps[i].value, best->value)) > 0)
      best = &stamps[i];
  return (struct target){ .build = newest, .stamp = best->value };
}

/* Whether OLD has something that NEW does not.  The other kinds follow from these.  */
static bool
exceeds (const struct cp_function *old, const struct cp_function *new)
{
  static const unsigned kinds[] = { CP_ARCS, CP_CONDITIONS, CP_PATHS };
  for (size_t k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      const struct cp_vector *had = cp_function_vector (old, kinds[k]),
                             *has = cp_function_vector (new, kinds[k]);
      for (size_t i = 0; had && i < had->length; i++)
        {
          uint64_t value = cp_vector_value (has, i);
          if (kinds[k] == CP_ARCS ? had->values[i] > value : had->values[i] & ~value)
            return true;
        }
    }
  return false;
}

/* Repair COUNTS, and return whether OLD has counts that they lack.  A repaired function cannot be
   compared: with fewer runs, the repair may have raised another counter.  */
static bool
repair_and_compare (struct target *target, struct cp_counts *counts, const struct cp_counts *old)
{
  struct cp_descriptor rest = target->build->descriptor;
  struct cp_function_shape shape;
  bool lacks = false;
  if (counts->functions.count + old->functions.count == 0)
    return false;
  for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
    {
      struct cp_function *function = cp_counts_find (counts, rest.hash, i);
      if (function && flow_repair (counts, function, &shape) == FLOW_ADJUSTED)
        target->adjusted++;
      else
        lacks |= exceeds (cp_counts_find (old, rest.hash, i), function);
    }
  return lacks;
}

void
target_fail (struct target *target, const char *action)
{
  target->problem = g_strdup_printf ("cannot %s: %s", action, g_strerror (errno));
}

/* If not, the file's counts are void, and libgcov too would replace them if it could tell.  */
static bool
counts_same_code (const struct target *target, const struct gcda *old)
{
  const struct build *build = target->build;
  if (!gcda_has_shape (old, &build->descriptor))
    return false;
  if (target->entry.code && build->descriptor.code && target->entry.code != build->descriptor.code)
    return false;
  return !target->was_edited || build_has_stamp (build, old->summary.stamp);
}

void
target_compose (struct target *target, enum existing_counts existing, struct cp_bytes old_bytes,
                GByteArray *contents)
{
  const struct build *build = target->build;
  struct cp_pool pool = { 0 };
  struct cp_counts counts = { .pool = &pool }, old_counts = { .pool = &pool };
  struct gcda_summary summary = { target->stamp, build->runs, build->sum_max };
  build_sum (build, &counts);

  g_auto (gcda_t) old = { 0 };
  const char *problem
      = old_bytes.size && existing != EXISTING_REPLACE ? gcda_parse (&old, old_bytes) : NULL;
  bool lacks = false;
  if (old.shapes && !problem && counts_same_code (target, &old))
    {
      gcda_add_counts (&old, existing == EXISTING_ADD ? &counts : &old_counts,
                       build->descriptor.hash);
      if (existing == EXISTING_ADD)
        {
          summary.runs += old.summary.runs;
          summary.sum_max += old.summary.sum_max;
        }
      lacks = existing == EXISTING_REFUSE && (old.summary.runs > summary.runs || target->must_stay);
    }
  lacks |= repair_and_compare (target, &counts, &old_counts);
  target->would_lose_counts = lacks && !target->may_go;
  if (problem)
    target->problem = g_strdup_printf ("%s; delete it, or convert with '--force'", problem);
  else if (target->would_lose_counts)
    target->problem = g_strdup ("holds counts that the inputs lack");
  else
    gcda_write (contents, &build->descriptor, summary, &counts);
  cp_pool_release (&pool);
}
