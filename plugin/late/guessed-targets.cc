/* Where GCC guesses the target of a virtual call, its test already tells which one to count.
     before                                after
     MARK_CALL (site, p);                  if (p == &f) { MARK_CALL (site, &f); f (); }
     if (p == &f) f (); else p ();         else { MARK_CALL (site, p); p (); }  */
#include "guessed-targets.h"
#include "updates.h"

/* The marker of a call to TARGET that runs exactly as often as TEST.  */
static gimple *
site_before (gcond *test, tree target, marker *mark)
{
  gimple_stmt_iterator at = gsi_for_stmt (test);
  for (gsi_prev (&at); !gsi_end_p (at); gsi_prev (&at))
    if (!read_marker (gsi_stmt (at), mark))
      {
        if (separates_counts (gsi_stmt (at)))
          break;
      }
    else if (mark->op == MARK_CALL && without_casts (mark->value) == target)
      return gsi_stmt (at);
  return nullptr;
}

static void
split_site (basic_block block)
{
  gcond *test = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (block)));
  if (!test || (gimple_cond_code (test) != EQ_EXPR && gimple_cond_code (test) != NE_EXPR)
      || !known_target (gimple_cond_rhs (test)))
    return;
  marker mark;
  gimple *site = site_before (test, without_casts (gimple_cond_lhs (test)), &mark);
  if (!site)
    return;
  gimple_stmt_iterator at = gsi_for_stmt (site);
  gsi_remove (&at, true);

  edge right, wrong;
  extract_true_false_edges_from_block (block, &right, &wrong);
  if (gimple_cond_code (test) == NE_EXPR)
    std::swap (right, wrong);
  gsi_insert_on_edge_immediate (wrong, build_marker (mark));
  mark.value = unshare_expr (gimple_cond_rhs (test));
  gsi_insert_on_edge_immediate (right, build_marker (mark));
}

void
count_guessed_targets_directly ()
{
  /* In this order a site moves on through a series of guesses.  */
  for (basic_block block : blocks_in_flow_order ())
    split_site (block);
}
