/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "sums.h"

static void
add_build (struct sums *sums, const struct build *build)
{
  build_sum (build, &sums->counts);
  struct cp_descriptor rest = build->descriptor;
  struct cp_function_shape shape;
  for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
    {
      struct trained_function function
          = { build, cp_counts_find (&sums->counts, rest.hash, i), shape.ident, 0 };
      if (!function_ran (function.counts))
        continue;
      const struct cp_vector *arcs = cp_function_vector (function.counts, CP_ARCS);
      for (size_t arc = 0; arcs && arc < arcs->length; arc++)
        function.total += arcs->values[arc];
      sums->total += function.total;
      g_array_append_val (sums->trained, function);
    }
}

struct sums *
sums_new (const struct cp_profile *profile)
{
  struct sums *sums = g_new0 (struct sums, 1);
  sums->builds = builds_new (profile, NULL);
  sums->counts.pool = &sums->builds->pool;
  sums->trained = g_array_new (false, false, sizeof (struct trained_function));
  for (EACH (struct build, build, sums->builds->all))
    if (build->parts->len > 0)
      add_build (sums, build);
  return sums;
}

void
sums_free (struct sums *sums)
{
  builds_free (sums->builds);
  g_array_unref (sums->trained);
  g_free (sums);
}

static int
largest_first (const void *left, const void *right)
{
  return COMPARE (*(const uint64_t *)right, *(const uint64_t *)left);
}

GArray *
sorted_arc_counts (const struct sums *sums)
{
  GArray *counts = g_array_new (false, false, sizeof (uint64_t));
  for (EACH_ELEMENT (struct trained_function, function, sums->trained))
    {
      const struct cp_vector *arcs = cp_function_vector (function->counts, CP_ARCS);
      for (size_t i = 0; arcs && i < arcs->length; i++)
        if (arcs->values[i])
          g_array_append_vals (counts, &arcs->values[i], 1);
    }
  g_array_sort (counts, largest_first);
  return counts;
}

size_t
working_set_size (const GArray *sorted, wide_count total, uint32_t per_million)
{
  size_t size = 0;
  for (wide_count sum = 0; sum * 1000000 < total * per_million; size++)
    sum += g_array_index (sorted, uint64_t, size);
  return size;
}
