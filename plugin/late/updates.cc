/* Markers that always run together share one physical update.  */
#include "updates.h"
#include "abi/abi.h"
#include "early/identity.h"

tree
without_casts (tree value)
{
  while (TREE_CODE (value) == SSA_NAME && gimple_assign_cast_p (SSA_NAME_DEF_STMT (value))
         && TYPE_PRECISION (TREE_TYPE (value)) >= TYPE_PRECISION (ptr_type_node))
    value = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value));
  return value;
}

uint32_t
known_target (tree address)
{
  address = without_casts (address);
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

std::vector<basic_block>
blocks_in_flow_order ()
{
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  order.resize (pre_and_rev_post_order_compute_fn (cfun, nullptr, order.data (), false));
  return order | std::views::transform ([] (int index) { return BASIC_BLOCK_FOR_FN (cfun, index); })
         | std::ranges::to<std::vector> ();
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

std::vector<update>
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
