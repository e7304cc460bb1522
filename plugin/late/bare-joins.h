/* Sharing the code of increments among branches that are about to meet.  */
#ifndef COMPACTPROF_BARE_JOINS_H
#define COMPACTPROF_BARE_JOINS_H

#include "block.h"

/* Increments that may all be done in one block instead, given which counter each stands for.  */
struct joined_increments
{
  basic_block block;
  std::vector<const update *> updates;
};

/* Makes those blocks, where size matters more than speed.  */
std::vector<joined_increments> join_increments (const std::vector<update> &);

#endif
