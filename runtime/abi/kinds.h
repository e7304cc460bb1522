/* Counter kinds and their merge rules.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_KINDS_H
#define CP_KINDS_H

enum cp_rule
{
  CP_SUM,
  CP_TOP,
  CP_OR,
  CP_EARLIEST
};

enum cp_kind
{
#define CP_KIND(name, index, text, rule, counters) CP_##name = (index),
#include "kinds.def"
#undef CP_KIND
  CP_KIND_COUNT
};

static inline enum cp_rule
cp_kind_rule (unsigned kind)
{
  static const unsigned char rules[] = {
#define CP_KIND(name, index, text, rule, counters) rule,
#include "kinds.def"
#undef CP_KIND
  };
  return kind < CP_KIND_COUNT ? (enum cp_rule)rules[kind] : CP_SUM;
}

/* In GCC's arrays.  A profile has as many, but for a CP_TOP site, which is one element.  */
static inline unsigned
cp_counters_per_site (unsigned kind)
{
  static const unsigned char widths[] = {
#define CP_KIND(name, index, text, rule, counters) counters,
#include "kinds.def"
#undef CP_KIND
  };
  return kind < CP_KIND_COUNT ? widths[kind] : 1;
}

/* How many of GCC's counters one element of a profile's vector stands for.  */
static inline unsigned
cp_counters_per_element (unsigned kind)
{
  return cp_kind_rule (kind) == CP_TOP ? cp_counters_per_site (kind) : 1;
}

static inline unsigned
cp_elements_per_site (unsigned kind)
{
  return cp_counters_per_site (kind) / cp_counters_per_element (kind);
}

#endif
