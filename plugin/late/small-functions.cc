/* GCC's 16-byte alignment keeps a function of a few instructions within one cache line.  With a
   lookup it would cross into the next one time in four, which costs more than the lookup does.  */
#include "small-functions.h"

static const unsigned most_statements = 8;
static const int usual_alignment_log = 4, wanted_bytes = 32;

static bool
is_small (function *fn)
{
  unsigned statements = 0;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for (gimple_stmt_iterator at = gsi_start_nondebug_after_labels_bb (block); !gsi_end_p (at);
         gsi_next_nondebug (&at))
      if (is_gimple_call (gsi_stmt (at)) || ++statements > most_statements)
        return false;
  return true;
}

void
align_if_small (function *fn)
{
  /* Any other alignment is the user's choice, or saves space.  */
  if (!DECL_USER_ALIGN (fn->decl) && function_alignment_log (fn) == usual_alignment_log
      && is_small (fn))
    SET_DECL_ALIGN (fn->decl, wanted_bytes * BITS_PER_UNIT);
}
