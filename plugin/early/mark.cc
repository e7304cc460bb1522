/* Replace counter updates by markers, which touch no memory.  Runs after GCC's "profile" pass, so
   checksums and counter numbers match a stock build.  That pass is made to emit atomic updates,
   whose shapes are the simplest, but plain ones for the bare runtime, as not every target has both.
     before                                            after
     __atomic_fetch_add_8 (&__gcov0.parse[2], 1, 0);   MARK_ADD (unit, parse, ARCS, 2, 1);
     __gcov_topn_values_profiler (&__gcov3.f[3], v);   MARK_TOP (unit, f, TOP_VALUE, 1, v);
     if (__gcov7.f[0] == 0) __gcov7.f[0] = ++clock;    nothing: the first lookup gives the number
   A counter use of any other shape is diagnosed: left shared, it would lose counts.  */
#include "mark.h"
#include "identity.h"

namespace
{

class function_marker
{
public:
  function_marker (const unit_descriptor &unit, const marker &common)
      : unit (unit), current (common)
  {
  }

  int run ();

private:
  bool select_counter (tree reference);
  tree compute (tree_code, tree type, tree, tree = NULL_TREE, tree = NULL_TREE);
  void emit (marker_op, tree value, tree amount);
  bool mark_call (gcall *);
  bool mark_assignment (gassign *);
  bool mark_plain_update (tree counter, tree stored);

  const unit_descriptor &unit;
  int position = -1;
  marker current;
  /* GCC instruments inline copies of external functions, but never writes their counters.  */
  bool described = false;
  gimple_stmt_iterator at;
  /* The values that make libgcov's tests at function entry fail.  */
  std::vector<std::pair<gimple *, tree>> settled_loads;
};

/* Makes REFERENCE, an element of a counter array or its address, the current counter.  */
bool
function_marker::select_counter (tree reference)
{
  if (TREE_CODE (reference) == ADDR_EXPR)
    reference = TREE_OPERAND (reference, 0);
  if (TREE_CODE (reference) != ARRAY_REF || !tree_fits_uhwi_p (TREE_OPERAND (reference, 1)))
    return false;
  tree array = TREE_OPERAND (reference, 0);
  int kind = counter_array_kind (array);
  if (kind < 0)
    return false;

  current.kind = kind;
  current.index = tree_to_uhwi (TREE_OPERAND (reference, 1)) / cp_counters_per_element (kind);
  auto owner = unit.function_of_counters.find (array);
  described = owner != unit.function_of_counters.end ();
  if (described)
    {
      position = current.function = owner->second;
      current.numbered = unit.functions[position].lengths[CP_FIRST_RUN] > 0;
    }
  return true;
}

tree
function_marker::compute (tree_code code, tree type, tree a, tree b, tree c)
{
  gimple_seq code_before = nullptr;
  tree result = c   ? gimple_build (&code_before, code, type, a, b, c)
                : b ? gimple_build (&code_before, code, type, a, b)
                    : gimple_convert (&code_before, type, a);
  gsi_insert_seq_before (&at, code_before, GSI_SAME_STMT);
  return result;
}

void
function_marker::emit (marker_op op, tree value, tree amount)
{
  if (!described)
    return;
  current.op = op;
  current.value = value ? compute (NOP_EXPR, marker_type (), value) : marker_constant (0);
  current.amount = amount ? compute (NOP_EXPR, marker_type (), amount) : marker_constant (1);
  gsi_insert_before (&at, build_marker (current), GSI_SAME_STMT);
}

/* These two return whether the statement has been replaced.  */

bool
function_marker::mark_call (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee || !DECL_NAME (callee) || gimple_call_num_args (call) < 2)
    return false;
  if (id_equal (DECL_NAME (callee), "__gcov_indirect_call_profiler_v4_atomic")
      || id_equal (DECL_NAME (callee), "__gcov_indirect_call_profiler_v4"))
    {
      set_profile_id (cfun->decl, TREE_INT_CST_LOW (gimple_call_arg (call, 0)));
      return true;
    }
  if (gimple_call_lhs (call) || !select_counter (gimple_call_arg (call, 0)))
    return false;

  tree type = marker_type ();
  tree value = compute (NOP_EXPR, type, gimple_call_arg (call, 1));
  switch (current.kind)
    {
    case CP_INTERVAL:
      {
        gcc_assert (integer_zerop (gimple_call_arg (call, 2))
                    && tree_to_uhwi (gimple_call_arg (call, 3)) + 2 == pick_span (CP_INTERVAL));
        /* 0 and 1 have a counter each; then come larger values, then negative ones.  */
        tree clamped = compute (MIN_EXPR, type, value, marker_constant (2));
        tree negative = compute (RSHIFT_EXPR, type, value, marker_constant (63));
        emit (MARK_PICK, compute (PLUS_EXPR, type, clamped, negative), NULL_TREE);
        break;
      }
    case CP_POW2:
      {
        tree below = compute (MINUS_EXPR, type, value, marker_constant (1));
        tree changed = compute (BIT_XOR_EXPR, type, value, below);
        emit (MARK_PICK, compute (GT_EXPR, boolean_type_node, changed, below), NULL_TREE);
        break;
      }
    case CP_TOP_VALUE:
      emit (MARK_TOP, value, NULL_TREE);
      break;
    case CP_AVERAGE:
      emit (MARK_ADD, NULL_TREE, value);
      current.index++;
      emit (MARK_ADD, NULL_TREE, NULL_TREE);
      break;
    default:
      emit (cp_kind_rule (current.kind) == CP_OR ? MARK_OR : MARK_ADD, NULL_TREE, value);
    }
  return true;
}

static bool
is_indirect_call_state (tree reference)
{
  if (TREE_CODE (reference) != COMPONENT_REF)
    return false;
  tree base = TREE_OPERAND (reference, 0);
  return VAR_P (base) && DECL_NAME (base) && id_equal (DECL_NAME (base), "__gcov_indirect_call");
}

/* GCC would resolve a virtual target by type, not seeing that a destructor has changed the type. */
static tree
loaded_target (tree target)
{
  gimple *definition = TREE_CODE (target) == SSA_NAME ? SSA_NAME_DEF_STMT (target) : nullptr;
  if (definition && is_gimple_assign (definition)
      && gimple_assign_rhs_code (definition) == OBJ_TYPE_REF)
    {
      gimple_stmt_iterator at = gsi_for_stmt (definition);
      gimple_assign_set_rhs_from_tree (&at, OBJ_TYPE_REF_EXPR (gimple_assign_rhs1 (definition)));
      update_stmt (gsi_stmt (at));
    }
  return target;
}

bool
function_marker::mark_assignment (gassign *assignment)
{
  if (!gimple_assign_single_p (assignment))
    return false;
  tree to = gimple_assign_lhs (assignment), from = gimple_assign_rhs1 (assignment);
  if (is_indirect_call_state (to))
    {
      /* The caller stores the site, then the target.  */
      if (!select_counter (from))
        emit (MARK_CALL, compute (NOP_EXPR, pointer_sized_int_node, loaded_target (from)),
              NULL_TREE);
      return true;
    }
  if (TREE_CODE (to) == ARRAY_REF && select_counter (to))
    return current.kind != CP_FIRST_RUN && mark_plain_update (to, from);
  if (is_indirect_call_state (from))
    settled_loads.emplace_back (assignment, build_zero_cst (TREE_TYPE (to)));
  else if (TREE_CODE (from) == ARRAY_REF && select_counter (from))
    {
      /* Path coverage leaves a load that nothing uses.  */
      if (current.kind != CP_FIRST_RUN)
        return has_zero_uses (to);
      if (described)
        set_numbered_function (cfun->decl, { current.unit, current.function });
      settled_loads.emplace_back (assignment, build_one_cst (TREE_TYPE (to)));
    }
  return false;
}

static void
remove_statement (gimple_stmt_iterator *at)
{
  gimple *statement = gsi_stmt (*at);
  unlink_stmt_vdef (statement);
  gsi_remove (at, true);
  release_defs (statement);
}

/* A load, an addition or an "or", and the store at hand.  */
bool
function_marker::mark_plain_update (tree counter, tree stored)
{
  auto definition = [] (tree name)
    {
      return TREE_CODE (name) == SSA_NAME ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (name))
                                          : nullptr;
    };
  gassign *step = definition (stored);
  tree_code code = step ? gimple_assign_rhs_code (step) : ERROR_MARK;
  if ((code != PLUS_EXPR && code != BIT_IOR_EXPR) || !has_single_use (stored))
    return false;
  tree old = gimple_assign_rhs1 (step), amount = gimple_assign_rhs2 (step);
  for (int side = 0; side < 2; side++, std::swap (old, amount))
    if (gassign *load = definition (old))
      if (operand_equal_p (gimple_assign_rhs1 (load), counter, 0) && has_single_use (old))
        {
          emit (code == PLUS_EXPR ? MARK_ADD : MARK_OR, NULL_TREE, amount);
          gimple_assign_set_rhs1 (gsi_stmt (at), build_zero_cst (TREE_TYPE (stored)));
          update_stmt (gsi_stmt (at));
          for (gassign *unused : { step, load })
            {
              gimple_stmt_iterator place = gsi_for_stmt (unused);
              remove_statement (&place);
            }
          return true;
        }
  return false;
}

static void
diagnose_remaining_counters ()
{
  cgraph_node *node = cgraph_node::get (cfun->decl);
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_reference (i, reference); i++)
    if (counter_array_kind (reference->referred->decl) >= 0)
      {
        sorry_at (DECL_SOURCE_LOCATION (cfun->decl),
                  "compactprof does not know how %qD uses the counters %qD; "
                  "compile this file with %<-fplugin-arg-compactprof-disable%>",
                  cfun->decl, reference->referred->decl);
        return;
      }
}

int
function_marker::run ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (at = gsi_start_bb (block); !gsi_end_p (at);)
      {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (at));
        gassign *assignment = dyn_cast<gassign *> (gsi_stmt (at));
        if ((call && mark_call (call)) || (assignment && mark_assignment (assignment)))
          remove_statement (&at);
        else
          gsi_next (&at);
      }

  for (auto [load, value] : settled_loads)
    {
      replace_uses_by (gimple_assign_lhs (load), value);
      at = gsi_for_stmt (load);
      remove_statement (&at);
    }
  if (!settled_loads.empty ())
    cleanup_tree_cfg (TODO_update_ssa);
  update_ssa (TODO_update_ssa);
  free_dominance_info (CDI_DOMINATORS);
  cgraph_edge::rebuild_edges ();
  diagnose_remaining_counters ();
  return position;
}

}

int
mark_function (const unit_descriptor &unit, const marker &common)
{
  return function_marker (unit, common).run ();
}
