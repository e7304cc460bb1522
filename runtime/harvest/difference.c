/* Counters are never set back, since other threads may be updating them.  A flush writes the
   difference from the one before instead.  SPDX-License-Identifier: MIT-0  */
#include "harvest.h"

static uint64_t
gain_over (uint64_t now, uint64_t before)
{
  return now > before ? now - before : 0;
}

static bool
site_difference (struct cp_counts *gain, const struct cp_function *function, unsigned kind,
                 size_t site, const struct cp_top *now, const struct cp_top *before)
{
  uint64_t total = now ? gain_over (now->total, before ? before->total : 0) : 0;
  struct cp_function *to
      = total ? cp_counts_function (gain, function->unit_hash, function->index) : NULL;
  if (!to)
    return false;
  cp_counts_add_total (gain, to, kind, site, total, now->lossy);

  const struct cp_pair *old = before ? before->pairs : NULL;
  const struct cp_pair *old_end = before ? old + before->length : NULL;
  for (const struct cp_pair *pair = now->pairs; pair < now->pairs + now->length; pair++)
    {
      while (old != old_end && old->value < pair->value)
        old++;
      uint64_t count
          = gain_over (pair->count, old != old_end && old->value == pair->value ? old->count : 0);
      /* BEFORE may have dropped this value.  */
      count = count < total ? count : total;
      total -= count;
      if (count)
        cp_counts_add_top (gain, to, kind, site, pair->value, count);
    }
  return true;
}

static bool
vector_difference (struct cp_counts *gain, const struct cp_function *function,
                   const struct cp_vector *now, const struct cp_vector *before)
{
  enum cp_rule rule = cp_kind_rule (now->kind);
  uint64_t *values = NULL;
  bool gained = false;
  for (size_t i = 0; i < now->length; i++)
    {
      if (rule == CP_TOP)
        {
          gained |= site_difference (gain, function, now->kind, i, cp_vector_site (now, i),
                                     cp_vector_site (before, i));
          continue;
        }
      uint64_t value = now->values[i], old = cp_vector_value (before, i);
      value = rule == CP_SUM ? gain_over (value, old) : value == old ? 0 : value;
      if (value && !gained)
        {
          struct cp_function *to = cp_counts_function (gain, function->unit_hash, function->index);
          values = to ? cp_counts_vector (gain, to, now->kind, now->length) : NULL;
          gained = true;
        }
      if (values)
        values[i] = cp_combine (rule, values[i], value);
    }
  return gained;
}

bool
cp_counts_difference (struct cp_counts *gain, const struct cp_counts *now,
                      const struct cp_counts *before)
{
  bool gained = false;
  CP_FOR_EACH (const struct cp_function, function, &now->functions)
    {
      const struct cp_function *old = cp_counts_find (before, function->unit_hash, function->index);
      for (const struct cp_vector *vector = function->vectors; vector; vector = vector->next)
        gained
            |= vector_difference (gain, function, vector, cp_function_vector (old, vector->kind));
    }
  return gained;
}

uint64_t
cp_largest_arc_growth (const struct cp_counts *now, const struct cp_counts *discarded,
                       uint64_t largest_written)
{
  if (!discarded->functions.count)
    return gain_over (cp_counts_largest_arc (now), largest_written);
  uint64_t largest = 0;
  CP_FOR_EACH (const struct cp_function, function, &now->functions)
    {
      const struct cp_vector *arcs = cp_function_vector (function, CP_ARCS);
      const struct cp_vector *dropped = cp_function_vector (
          cp_counts_find (discarded, function->unit_hash, function->index), CP_ARCS);
      for (size_t i = 0; arcs && i < arcs->length; i++)
        {
          uint64_t kept = gain_over (arcs->values[i], cp_vector_value (dropped, i));
          largest = kept > largest ? kept : largest;
        }
    }
  return gain_over (largest, largest_written);
}
