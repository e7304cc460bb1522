/* Turn markers into updates of one block of physical counters per emitted function.  Runs after
   "optimized", so neither the optimisers nor the sanitizers ever see a counter.
     before                   after
     MARK_ADD (f, 2, 1);      block = lookup ();
     MARK_ADD (g, 0, 1);      block[0] += 1;        the map says: word 0 is f's 2 and g's 0
     work ();                 work ();
     MARK_ADD (f, 3, 1);      block = lookup ();  block[1] += 1;
   With -flto this happens at link time, whatever flags the link has.  */
#include "count.h"
#include "abi/abi.h"
#include "bare-count.h"
#include "early/identity.h"
#include "instructions.h"
#include "lookups.h"
#include "target/runtime-choice.h"
#include "thread-changes.h"

/* The profile id of the function at ADDRESS, if this compilation settles it.  */
static uint32_t
known_target (tree address)
{
  while (TREE_CODE (address) == SSA_NAME && gimple_assign_cast_p (SSA_NAME_DEF_STMT (address)))
    address = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (address));
  if (TREE_CODE (address) != ADDR_EXPR || TREE_CODE (TREE_OPERAND (address, 0)) != FUNCTION_DECL)
    return 0;
  cgraph_node *node = cgraph_node::get (TREE_OPERAND (address, 0));
  availability available = AVAIL_NOT_AVAILABLE;
  if (node)
    node = node->ultimate_alias_target (&available);
  return available >= AVAIL_AVAILABLE && !DECL_EXTERNAL (node->decl) ? profile_id (node->decl) : 0;
}

/* A value that the optimisers made constant needs only a plain counter.  */
static void
simplify (marker *mark)
{
  if (mark->op == MARK_PICK && TREE_CODE (mark->value) == INTEGER_CST)
    mark->index += TREE_INT_CST_LOW (mark->value);
  else if (mark->op == MARK_TOP && TREE_CODE (mark->value) == INTEGER_CST)
    mark->kind = CP_CONSTANT_VALUE;
  else if (uint32_t id = mark->op == MARK_CALL ? known_target (mark->value) : 0)
    {
      mark->kind = CP_CONSTANT_CALL;
      mark->value = marker_constant (id);
    }
  else
    return;
  mark->op = MARK_ADD;
}

bool
separates_counts (gimple *statement)
{
  if (is_gimple_debug (statement) || gimple_clobber_p (statement)
      || is_mere_instruction (statement))
    return false;
  if (gasm *text = dyn_cast<gasm *> (statement))
    return *gimple_asm_string (text);
  return is_gimple_call (statement) || gimple_has_volatile_ops (statement)
         || gimple_could_trap_p (statement);
}

/* Adds MARK to an update from STRETCH on that does the same, if there is one.  */
static bool
join_update (std::vector<update> *updates, size_t stretch, const marker &mark)
{
  for (size_t i = updates->size (); mark.op == MARK_ADD && i-- > stretch;)
    {
      update &earlier = (*updates)[i];
      if (earlier.first ().op == MARK_ADD
          && operand_equal_p (earlier.first ().amount, mark.amount, 0))
        {
          earlier.markers.push_back (mark);
          return true;
        }
    }
  return false;
}

/* Leaves one marker in place for each update.  */
static std::vector<update>
collect_updates ()
{
  std::vector<update> updates;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      size_t stretch = updates.size ();
      for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at);)
        {
          marker mark;
          if (!read_marker (gsi_stmt (at), &mark))
            {
              if (separates_counts (gsi_stmt (at)))
                stretch = updates.size ();
              gsi_next (&at);
              continue;
            }
          simplify (&mark);
          if (integer_zerop (mark.amount) || join_update (&updates, stretch, mark))
            gsi_remove (&at, true);
          else
            {
              updates.push_back ({ gsi_stmt (at), { mark }, block->count.to_frequency (cfun), 0 });
              gsi_next (&at);
            }
        }
    }
  return updates;
}

/* Under -fnon-call-exceptions the inliner takes a marker for something that can throw.  */
static void
remove_marker_exception_edges ()
{
  bool changed = false;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      gimple_stmt_iterator last = gsi_last_nondebug_bb (block);
      if (!gsi_end_p (last) && is_marker (gsi_stmt (last))
          && remove_stmt_from_eh_lp (gsi_stmt (last)))
        {
          remove_edge (EDGE_SUCC (block, EDGE_SUCC (block, 0)->flags & EDGE_EH ? 0 : 1));
          if (single_succ_p (block))
            single_succ_edge (block)->probability = profile_probability::always ();
          changed = true;
        }
    }
  if (!changed)
    return;
  free_dominance_info (CDI_DOMINATORS);
  if (current_loops)
    loops_state_set (LOOPS_NEED_FIXUP);
  cleanup_tree_cfg ();
  maybe_remove_unreachable_handlers ();
}

unsigned
lower_markers (function *fn)
{
  if (fn->can_throw_non_call_exceptions)
    remove_marker_exception_edges ();
  if (HOSTED_RUNTIME_CHOSEN)
    note_thread_changes ();
  std::vector<update> updates = collect_updates ();
  if (updates.empty ())
    return 0;
  if (!HOSTED_RUNTIME_CHOSEN)
    return lower_for_bare_runtime (updates);

  counter_block block (updates);
  block_code code (block);
  if (!code.is_naked)
    insert_lookups (block, &code);
  for (const update &update : updates)
    {
      gimple_stmt_iterator at = gsi_for_stmt (update.statement);
      gsi_insert_seq_before (&at, code.count (update), GSI_SAME_STMT);
      gsi_remove (&at, true);
    }
  code.add_cold_paths ();
  return TODO_update_ssa;
}
