/* Count a short branch by adding its condition, so that GCC can still turn it into a conditional
   move.  A marker left in the branch would force a jump, which data-dependent code mispredicts.
   An atomic update costs more than that, so it stays.
     before                                   after
     if (a < b) { MARK_ADD (c, 1); x = a; }   MARK_ADD (c, a < b);  if (a < b) x = a;  */
#include "branches.h"
#include "early/marker.h"

/* GCC converts no more than this.  */
static const unsigned most_statements = 2;
static const unsigned most_results = 2;

static bool
is_cheap (gimple *statement)
{
  if (!is_gimple_assign (statement) || gimple_vuse (statement) || gimple_could_trap_p (statement))
    return false;
  tree_code code = gimple_assign_rhs_code (statement);
  return code != MULT_EXPR && code != TRUNC_DIV_EXPR && code != TRUNC_MOD_EXPR;
}

/* Follows BRANCH to where it joins the other one, and lists its markers.  Null if it does more
   than a conditional move could.  */
static edge
follow_short_branch (edge branch, std::vector<gimple *> *markers)
{
  basic_block arm = branch->dest;
  if (!single_pred_p (arm))
    return branch;
  if (!single_succ_p (arm) || single_succ_edge (arm)->flags & EDGE_COMPLEX)
    return nullptr;
  unsigned statements = 0;
  for (gimple_stmt_iterator at = gsi_start_nondebug_after_labels_bb (arm); !gsi_end_p (at);
       gsi_next_nondebug (&at))
    {
      marker mark;
      if (read_marker (gsi_stmt (at), &mark) && mark.op == MARK_ADD && integer_onep (mark.amount)
          && !mark.atomic)
        markers->push_back (gsi_stmt (at));
      else if (!is_cheap (gsi_stmt (at)) || ++statements > most_statements)
        return nullptr;
    }
  return single_succ_edge (arm);
}

static bool
differ_in_few_integers (edge left, edge right)
{
  unsigned results = 0;
  for (gphi_iterator at = gsi_start_phis (left->dest); !gsi_end_p (at); gsi_next (&at))
    {
      tree value = PHI_ARG_DEF_FROM_EDGE (at.phi (), left);
      if (!operand_equal_p (value, PHI_ARG_DEF_FROM_EDGE (at.phi (), right), 0)
          && (++results > most_results
              || !(INTEGRAL_TYPE_P (TREE_TYPE (value)) || POINTER_TYPE_P (TREE_TYPE (value)))))
        return false;
    }
  return true;
}

static void
hoist_markers (gcond *test, edge branch, const std::vector<gimple *> &markers)
{
  if (markers.empty ())
    return;
  gimple_seq before = nullptr;
  tree taken = gimple_build (&before, gimple_cond_code (test), boolean_type_node,
                             gimple_cond_lhs (test), gimple_cond_rhs (test));
  if (branch->flags & EDGE_FALSE_VALUE)
    taken = gimple_build (&before, BIT_NOT_EXPR, boolean_type_node, taken);
  tree amount = gimple_convert (&before, marker_type (), taken);
  for (gimple *statement : markers)
    {
      marker mark;
      read_marker (statement, &mark);
      mark.amount = amount;
      gimple_seq_add_stmt (&before, build_marker (mark));
      gimple_stmt_iterator at = gsi_for_stmt (statement);
      gsi_remove (&at, true);
    }
  gimple_stmt_iterator at = gsi_for_stmt (test);
  gsi_insert_seq_before (&at, before, GSI_SAME_STMT);
}

static bool
is_predictable (edge branch)
{
  return branch->probability < profile_probability::from_reg_br_prob_base (REG_BR_PROB_BASE / 8);
}

unsigned
count_branches_by_condition (function *fn)
{
  if (!optimize || !optimize_function_for_speed_p (fn))
    return 0;
  bool changed = false;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    {
      gimple_stmt_iterator last = gsi_last_nondebug_bb (block);
      gcond *test = gsi_end_p (last) ? nullptr : dyn_cast<gcond *> (gsi_stmt (last));
      if (!test || VECTOR_TYPE_P (TREE_TYPE (gimple_cond_lhs (test))))
        continue;
      edge left = EDGE_SUCC (block, 0), right = EDGE_SUCC (block, 1);
      std::vector<gimple *> left_markers, right_markers;
      edge left_end = follow_short_branch (left, &left_markers);
      edge right_end = follow_short_branch (right, &right_markers);
      if (!left_end || !right_end || left_end->dest != right_end->dest
          || left_markers.size () + right_markers.size () == 0 || is_predictable (left)
          || is_predictable (right) || !differ_in_few_integers (left_end, right_end))
        continue;
      hoist_markers (test, left, left_markers);
      hoist_markers (test, right, right_markers);
      changed = true;
    }
  return changed ? TODO_cleanup_cfg : 0;
}
