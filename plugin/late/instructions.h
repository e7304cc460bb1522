/* The asm statements that find a block and update its counters.  */
#ifndef COMPACTPROF_INSTRUCTIONS_H
#define COMPACTPROF_INSTRUCTIONS_H

#include "block.h"
#include "sequence.h"

/* From the fastest to the smallest.  The last two share a routine with the function's others.  */
enum lookup_form
{
  LOOKUP_INLINE,
  LOOKUP_FAILS_TO_CALL,
  LOOKUP_BY_CALL
};

/* Whether code in BLOCK that runs COUNT times should be short rather than fast.  */
bool seldom_runs (basic_block block, profile_count count);
bool is_in_loop (basic_block);

class block_code
{
public:
  explicit block_code (const counter_block &);

  /* Finds the running thread's copy of the block.  */
  gimple *lookup (bool on_entry, lookup_form);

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
  gimple *short_lookup (const char *constraint);
  void add_place (sequence *, const update &, tree place) const;
  gimple *short_value (const update &, tree place);
  gimple *count_value (const update &, tree place);
  gimple *count_naked (const update &);

  const counter_block &block;
  tree pointer;
  std::vector<branch> branches;
  bool has_entered = false;
};

#endif
