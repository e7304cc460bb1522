/* The logical counters of trained functions, and the rules that merge them.  Nothing here needs
   descriptors: a vector may be shorter than its function's, and the rest is zero.  When memory
   runs out, results are null and the pool is marked.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_COUNTS_H
#define CP_COUNTS_H

#include "base/bytes.h"
#include "base/table.h"
#include "top.h"

/* One function's counters of one kind.  For a CP_TOP kind, see cp_vector_site.  */
struct cp_vector
{
  struct cp_vector *next; /* By rising kind.  */
  uint32_t length;
  uint32_t capacity : 28, kind : 4;
  uint64_t values[];
};

struct cp_function
{
  uint64_t unit_hash, index; /* INDEX is the position in the unit's descriptor.  */
  struct cp_vector *vectors;
};

/* Set POOL and zero the rest.  */
struct cp_counts
{
  struct cp_pool *pool;
  struct cp_table functions; /* Of struct cp_function.  */
};

/* Finds or creates.  */
struct cp_function *cp_counts_function (struct cp_counts *, uint64_t unit_hash, uint32_t function);

/* At least MIN_LENGTH counters, new ones zero.  They move when a later call lengthens them.  */
uint64_t *cp_counts_vector (struct cp_counts *, struct cp_function *, unsigned kind,
                            size_t min_length);

/* Adds COUNT to VALUE's count, and not to the site's total.  */
void cp_counts_add_top (struct cp_counts *, struct cp_function *, unsigned kind, size_t site,
                        uint64_t value, uint64_t count);

/* Adds to the site's total alone, and marks the site if LOSSY.  */
void cp_counts_add_total (struct cp_counts *, struct cp_function *, unsigned kind, size_t site,
                          uint64_t total, bool lossy);

static inline struct cp_function *
cp_counts_find (const struct cp_counts *counts, uint64_t unit_hash, uint32_t function)
{
  return cp_table_find (&counts->functions, unit_hash, function);
}

/* Null if FUNCTION is, or if it has no counters of that kind.  */
static inline struct cp_vector *
cp_function_vector (const struct cp_function *function, unsigned kind)
{
  struct cp_vector *vector = function ? function->vectors : NULL;
  while (vector && vector->kind != kind)
    vector = vector->next;
  return vector;
}

/* VECTOR may be null, and INDEX past its end.  */
static inline uint64_t
cp_vector_value (const struct cp_vector *vector, size_t index)
{
  return vector && index < vector->length ? vector->values[index] : 0;
}

/* Likewise for a CP_TOP kind.  Null for a site that was never reached.  */
static inline struct cp_top *
cp_vector_site (const struct cp_vector *vector, size_t site)
{
  return (struct cp_top *)(uintptr_t)cp_vector_value (vector, site);
}

/* The length without trailing zeros.  The tool checks it against the descriptor's.  */
size_t cp_vector_used (const struct cp_vector *);

uint64_t cp_counts_largest_arc (const struct cp_counts *);

/* Adds FROM, WEIGHT times over.  WEIGHT is at least 1.  */
void cp_counts_merge_function (struct cp_counts *, struct cp_function *to,
                               const struct cp_function *from, uint64_t weight);
void cp_counts_merge (struct cp_counts *to, const struct cp_counts *from, uint64_t weight);

#endif
