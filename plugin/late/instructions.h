/* The asm statements that find a block and update its counters.  */
#ifndef COMPACTPROF_INSTRUCTIONS_H
#define COMPACTPROF_INSTRUCTIONS_H

#include "block.h"
#include "sequence.h"

class block_code
{
public:
  explicit block_code (const counter_block &);

  /* Finds the running thread's copy of the block.  Code that is SELDOM run gets the shortest form.
   */
  gimple *lookup (bool on_entry, bool seldom);

  gimple_seq count (const update &);

  /* Once all those statements are in place: adds what they do when they fail, in basic blocks of
     its own, which GCC moves out of the way and describes to unwinders.  */
  void add_cold_paths ();

  /* In a naked function each update has a lookup of its own.  */
  const bool is_naked;

private:
  struct branch
  {
    gimple *test;
    tree failed;
    gimple *cold, *warm;
  };

  sequence start (bool on_entry) const;
  void add_place (sequence *, const update &, tree place) const;
  gimple *count_value (const update &, tree place);
  gimple *count_naked (const update &);

  const counter_block &block;
  tree pointer;
  std::vector<branch> branches;
  bool has_entered = false;
};

#endif
