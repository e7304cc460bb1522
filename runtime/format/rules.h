/* How the counts of two runs combine.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_RULES_H
#define CP_RULES_H

#include "abi/kinds.h"
#include "base/pool.h"

/* GCC's counters are signed.  */
#define CP_COUNT_MAX ((uint64_t)INT64_MAX)

static inline uint64_t
cp_saturating_add (uint64_t a, uint64_t b)
{
  uint64_t sum = a + b;
  return (a | b | sum) > CP_COUNT_MAX ? CP_COUNT_MAX : sum;
}

static inline uint64_t
cp_saturating_multiply (uint64_t a, uint64_t b)
{
  uint64_t product;
  return __builtin_mul_overflow (a, b, &product) || product > CP_COUNT_MAX ? CP_COUNT_MAX : product;
}

/* Zero is neutral under every rule.  CP_TOP combines the counts of one value.  */
static inline uint64_t
cp_combine (enum cp_rule rule, uint64_t a, uint64_t b)
{
  if (rule == CP_OR)
    return a | b;
  if (rule == CP_EARLIEST)
    return a - 1 < b - 1 ? a : b;
  return cp_saturating_add (a, b);
}

/* What WEIGHT runs that each counted VALUE combine to.  */
static inline uint64_t
cp_weigh (enum cp_rule rule, uint64_t value, uint64_t weight)
{
  return rule == CP_SUM || rule == CP_TOP ? cp_saturating_multiply (value, weight) : value;
}

#endif
