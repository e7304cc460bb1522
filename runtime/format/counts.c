/* Counts in memory.  SPDX-License-Identifier: MIT-0  */
#include "counts.h"
#include "base/heat.h"
#include "descriptor.h"

struct cp_function *
cp_counts_function (struct cp_counts *counts, uint64_t unit_hash, uint32_t function)
{
  return cp_table_get (&counts->functions, counts->pool, unit_hash, function,
                       sizeof (struct cp_function));
}

static size_t
vector_size (size_t capacity)
{
  return sizeof (struct cp_vector) + capacity * sizeof (uint64_t);
}

uint64_t *
cp_counts_vector (struct cp_counts *counts, struct cp_function *function, unsigned kind,
                  size_t min_length)
{
  if (!function)
    return NULL;
  struct cp_vector **link = &function->vectors;
  while (*link && (*link)->kind < kind)
    link = &(*link)->next;
  struct cp_vector *vector = *link && (*link)->kind == kind ? *link : NULL;

  if (!vector || vector->capacity < min_length)
    {
      if (min_length > CP_UNIT_COUNTERS_MAX)
        {
          counts->pool->failed = true;
          return NULL;
        }
      size_t old_capacity = vector ? vector->capacity : 0;
      size_t capacity = min_length + old_capacity / 2;
      struct cp_vector *next = vector ? vector->next : *link;
      vector
          = cp_pool_grow (counts->pool, vector, vector_size (old_capacity), vector_size (capacity));
      if (!vector)
        return NULL;
      vector->next = next;
      vector->capacity = capacity;
      vector->kind = kind;
      *link = vector;
    }
  if (vector->length < min_length)
    vector->length = min_length;
  return vector->values;
}

size_t
cp_vector_used (const struct cp_vector *vector)
{
  size_t length = vector ? vector->length : 0;
  while (length > 0 && !vector->values[length - 1])
    length--;
  return length;
}

static uint64_t *
site_slot (struct cp_counts *counts, struct cp_function *function, unsigned kind, size_t site)
{
  uint64_t *slots = cp_counts_vector (counts, function, kind, site + 1);
  return slots ? &slots[site] : NULL;
}

void
cp_counts_add_top (struct cp_counts *counts, struct cp_function *function, unsigned kind,
                   size_t site, uint64_t value, uint64_t count)
{
  if (count)
    cp_site_add_value (counts->pool, site_slot (counts, function, kind, site), value, count);
}

void
cp_counts_add_total (struct cp_counts *counts, struct cp_function *function, unsigned kind,
                     size_t site, uint64_t total, bool lossy)
{
  if (total || lossy)
    cp_site_add_total (counts->pool, site_slot (counts, function, kind, site), total, lossy);
}

CP_OFTEN uint64_t
cp_counts_largest_arc (const struct cp_counts *counts)
{
  uint64_t largest = 0;
  CP_FOR_EACH (const struct cp_function, function, &counts->functions)
    {
      const struct cp_vector *arcs = cp_function_vector (function, CP_ARCS);
      for (size_t i = 0; arcs && i < arcs->length; i++)
        if (largest < arcs->values[i])
          largest = arcs->values[i];
    }
  return largest;
}

static void
merge_site (struct cp_pool *pool, uint64_t *slot, const struct cp_top *from, uint64_t weight)
{
  if (!from)
    return;
  cp_site_add_total (pool, slot, cp_weigh (CP_TOP, from->total, weight), from->lossy);
  for (size_t i = 0; i < from->length; i++)
    cp_site_add_value (pool, slot, from->pairs[i].value,
                       cp_weigh (CP_TOP, from->pairs[i].count, weight));
}

void
cp_counts_merge_function (struct cp_counts *counts, struct cp_function *to,
                          const struct cp_function *from, uint64_t weight)
{
  for (const struct cp_vector *vector = from->vectors; vector; vector = vector->next)
    {
      enum cp_rule rule = cp_kind_rule (vector->kind);
      uint64_t *values = cp_counts_vector (counts, to, vector->kind, vector->length);
      for (size_t i = 0; values && i < vector->length; i++)
        if (rule == CP_TOP)
          merge_site (counts->pool, &values[i], cp_vector_site (vector, i), weight);
        else
          values[i] = cp_combine (rule, values[i], cp_weigh (rule, vector->values[i], weight));
    }
}

void
cp_counts_merge (struct cp_counts *to, const struct cp_counts *from, uint64_t weight)
{
  CP_FOR_EACH (const struct cp_function, function, &from->functions)
    cp_counts_merge_function (to, cp_counts_function (to, function->unit_hash, function->index),
                              function, weight);
}
