/* Count innermost loops without calls in registers.  Runs after inlining and before the loop
   optimisers, which can then find a closed form for the count, or vectorise it with the loop.
     before                       after
     do                           MARK_ADD (c, 1);  n = -1;
       { MARK_ADD (c, 1); ... }   do { n++; ... }
     while (...);                 while (...);  MARK_ADD (c, n);
   The first iteration is counted in advance, so a loop that never ends still shows that it ran.
   A loop that another thread or a signal could be meant to end keeps its markers.  */
#include "loops.h"
#include "early/marker.h"

/* Beyond these, the registers and the updates on each exit cost more than they save.  */
static const unsigned most_registers = 8;
static const unsigned most_exit_markers = 48;

namespace
{

struct loop_marker
{
  gimple *statement;
  marker mark;
  unsigned accumulator;
};

}

static bool
ends_only_by_its_exits (gimple *statement)
{
  if (gimple_has_volatile_ops (statement) || is_a<gasm *> (statement)
      || stmt_could_throw_p (cfun, statement))
    return false;
  if (is_gimple_call (statement))
    return is_mere_instruction (statement);
  if (!is_gimple_assign (statement))
    return true;
  tree_code code = gimple_assign_rhs_code (statement);
  return !((code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR) && gimple_could_trap_p (statement));
}

static bool
is_invariant (class loop *loop, tree value)
{
  if (TREE_CODE (value) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF (value))
    return true;
  return !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value)
         && !flow_bb_inside_loop_p (loop, gimple_bb (SSA_NAME_DEF_STMT (value)));
}

/* Lists the markers, dominators first.  False if any cannot move to the exits.  */
static bool
find_movable_markers (class loop *loop, std::vector<loop_marker> *markers)
{
  std::unique_ptr<basic_block[], void (*) (void *)> body (get_loop_body_in_dom_order (loop), free);
  for (unsigned i = 0; i < loop->num_nodes; i++)
    {
      if (body[i]->flags & BB_IRREDUCIBLE_LOOP || has_abnormal_or_eh_outgoing_edge_p (body[i])
          || bb_has_abnormal_pred (body[i]) || bb_has_eh_pred (body[i]))
        return false;
      for (gimple_stmt_iterator at = gsi_start_bb (body[i]); !gsi_end_p (at); gsi_next (&at))
        {
          marker mark;
          if (!read_marker (gsi_stmt (at), &mark))
            {
              if (!is_gimple_debug (gsi_stmt (at)) && !ends_only_by_its_exits (gsi_stmt (at)))
                return false;
              continue;
            }
          if (mark.expects_signals || !is_invariant (loop, mark.value))
            return false;
          markers->push_back ({ gsi_stmt (at), mark, 0 });
        }
    }
  return true;
}

/* Returns the first user of each accumulator.  */
static std::vector<loop_marker>
share_accumulators (std::vector<loop_marker> *markers)
{
  std::vector<loop_marker> owners;
  for (loop_marker &user : *markers)
    {
      auto same = std::ranges::find_if (
          owners,
          [&] (const loop_marker &owner)
            {
              return gimple_bb (owner.statement) == gimple_bb (user.statement)
                     && (owner.mark.op == MARK_OR) == (user.mark.op == MARK_OR)
                     && operand_equal_p (owner.mark.amount, user.mark.amount, 0);
            });
      user.accumulator = same - owners.begin ();
      if (same == owners.end ())
        owners.push_back (user);
    }
  return owners;
}

/* Narrow counters fill twice as many vector lanes.  One that every iteration steps stays wide: it
   gets a closed form, or stands in for the loop's own index.  */
static tree
accumulator_type (class loop *loop, const loop_marker &owner)
{
  tree amount = owner.mark.amount;
  bool every_time = integer_onep (amount)
                    && dominated_by_p (CDI_DOMINATORS, loop->latch, gimple_bb (owner.statement));
  if (TREE_CODE (amount) == SSA_NAME && gimple_assign_cast_p (SSA_NAME_DEF_STMT (amount)))
    amount = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (amount));
  widest_int most;
  bool fits = (integer_onep (amount) || TREE_TYPE (amount) == boolean_type_node)
              && get_max_loop_iterations (loop, &most) && wi::ltu_p (most, UINT32_MAX);
  return fits && !every_time ? unsigned_type_node : marker_type ();
}

static bool
runs_in_every_iteration (const loop_marker &user, const vec<edge> &exits)
{
  for (edge exit : exits)
    if (!dominated_by_p (CDI_DOMINATORS, exit->src, gimple_bb (user.statement)))
      return false;
  return user.mark.op != MARK_OR && integer_onep (user.mark.amount);
}

/* A report would call such a line never run, if the loop's first pass were cut short.  The latch
   has no line of its own.  */
static bool
could_hide_a_line (class loop *loop, const loop_marker &user, const vec<edge> &exits)
{
  if (!user.mark.for_coverage || runs_in_every_iteration (user, exits))
    return false;
  if (gimple_bb (user.statement) != loop->latch || !integer_onep (user.mark.amount))
    return true;
  return exits.length () > 1 || exits[0]->src != loop->header;
}

/* What is lost of a short loop matters only to coverage.  */
static bool
is_counted_in_advance (class loop *loop, const loop_marker &user, const vec<edge> &exits)
{
  const unsigned few_iterations = 1024;
  widest_int most;
  return runs_in_every_iteration (user, exits)
         && (user.mark.for_coverage || !get_max_loop_iterations (loop, &most)
             || wi::gtu_p (most, few_iterations));
}

static bool
count_in_registers (class loop *loop)
{
  std::vector<loop_marker> markers;
  if (!find_movable_markers (loop, &markers) || markers.empty ()
      || markers.size () > most_exit_markers)
    return false;
  auto_vec<edge> exits = get_loop_exit_edges (loop);
  std::vector<loop_marker> owners = share_accumulators (&markers);
  if (exits.is_empty () || owners.size () > most_registers
      || exits.length () * markers.size () > most_exit_markers)
    return false;
  for (const loop_marker &user : markers)
    if (could_hide_a_line (loop, user, exits))
      return false;

  std::vector<tree> totals;
  for (const loop_marker &owner : owners)
    {
      tree type = accumulator_type (loop, owner);
      tree total = create_tmp_reg (type, "count"), result = create_tmp_reg (marker_type ());
      totals.push_back (result);
      tree start = build_int_cst (type, is_counted_in_advance (loop, owner, exits) ? -1 : 0);
      gsi_insert_on_edge (loop_preheader_edge (loop), gimple_build_assign (total, start));
      gimple_seq step = nullptr;
      tree amount = gimple_convert (&step, type, owner.mark.amount);
      tree_code code = owner.mark.op == MARK_OR ? BIT_IOR_EXPR : PLUS_EXPR;
      gimple_seq_add_stmt (&step, gimple_build_assign (total, code, total, amount));
      gimple_stmt_iterator at = gsi_for_stmt (owner.statement);
      gsi_insert_seq_before (&at, step, GSI_SAME_STMT);
      for (edge exit : exits)
        gsi_insert_on_edge (exit, gimple_build_assign (result, NOP_EXPR, total));
    }

  for (loop_marker &moved : markers)
    {
      if (is_counted_in_advance (loop, owners[moved.accumulator], exits))
        gsi_insert_on_edge (loop_preheader_edge (loop), build_marker (moved.mark));
      moved.mark.amount = totals[moved.accumulator];
      for (edge exit : exits)
        gsi_insert_on_edge (exit, build_marker (moved.mark));
    }
  for (loop_marker &moved : markers)
    {
      gimple_stmt_iterator at = gsi_for_stmt (moved.statement);
      gsi_remove (&at, true);
    }
  gsi_commit_edge_inserts ();
  return true;
}

/* At -O3 GCC interchanges and jams two loops, unless there is a marker between them.  With a third
   loop around them, what a kill can lose is still one pass of that.  */
static bool
may_be_reordered (class loop *inner)
{
  class loop *outer = loop_outer (inner);
  if (!(flag_unroll_jam || flag_loop_interchange) || loop_depth (outer) < 2 || outer->inner != inner
      || inner->next)
    return false;
  edge exit = single_exit (outer);
  return exit && dominated_by_p (CDI_DOMINATORS, exit->src, inner->header)
         && number_of_latch_executions (outer) != chrec_dont_know
         && number_of_latch_executions (inner) != chrec_dont_know;
}

static void
count_nests_in_registers (const std::vector<class loop *> &inner_loops)
{
  update_ssa (TODO_update_ssa);
  scev_initialize ();
  std::vector<class loop *> nests;
  for (class loop *inner : inner_loops)
    if (may_be_reordered (inner))
      nests.push_back (loop_outer (inner));
  scev_finalize ();
  std::for_each (nests.begin (), nests.end (), count_in_registers);
}

unsigned
count_loops_in_registers (function *fn)
{
  if (!optimize || !has_markers (fn) || number_of_loops (fn) <= 1)
    return 0;
  loop_optimizer_init (LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  calculate_dominance_info (CDI_DOMINATORS);
  std::vector<class loop *> changed;
  for (class loop *loop : *get_loops (fn))
    if (loop && loop_outer (loop) && !loop->inner && count_in_registers (loop))
      changed.push_back (loop);
  if (std::ranges::any_of (changed, [] (class loop *loop) { return loop_depth (loop) > 2; }))
    count_nests_in_registers (changed);
  loop_optimizer_finalize ();
  return TODO_cleanup_cfg | (changed.empty () ? 0 : TODO_update_ssa);
}
