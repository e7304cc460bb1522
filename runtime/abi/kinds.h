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
#define CP_KIND(name, index, text, rule) CP_##name = (index),
#include "kinds.def"
#undef CP_KIND
  CP_KIND_COUNT
};

static inline enum cp_rule
cp_kind_rule (unsigned kind)
{
  static const unsigned char rules[] = {
#define CP_KIND(name, index, text, rule) rule,
#include "kinds.def"
#undef CP_KIND
  };
  return kind < CP_KIND_COUNT ? (enum cp_rule)rules[kind] : CP_SUM;
}

#endif
