/* Decide where a function finds its block of counters: on entry, and again after anything that may
   have moved it to another thread (a fiber switch) or process (a fork).  A lookup is placed only
   where a marker can be reached before the next such statement.  */
#include "lookups.h"
#include "early/marker.h"

/* By DECL_UID.  */
static std::set<unsigned> steady_functions;

static bool
is_steady_builtin (built_in_function code)
{
  switch (code)
    {
    case BUILT_IN_ALLOCA:
    case BUILT_IN_ALLOCA_WITH_ALIGN:
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMCPY_CHK:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMMOVE_CHK:
    case BUILT_IN_MEMPCPY:
    case BUILT_IN_MEMSET:
    case BUILT_IN_MEMSET_CHK:
    case BUILT_IN_PREFETCH:
    case BUILT_IN_STACK_RESTORE:
    case BUILT_IN_STACK_SAVE:
    case BUILT_IN_STPCPY:
    case BUILT_IN_STRCAT:
    case BUILT_IN_STRCPY:
    case BUILT_IN_STRNCPY:
    case BUILT_IN_VA_COPY:
    case BUILT_IN_VA_END:
    case BUILT_IN_VA_START:
      return true;
    default:
      return code > BUILT_IN_SYNC_FETCH_AND_ADD_N && code <= BUILT_IN_ATOMIC_SIGNAL_FENCE;
    }
}

static bool
is_steady_function (tree callee)
{
  cgraph_node *node = cgraph_node::get (callee);
  if (!node)
    return false;
  /* Another unit's copy of an inline function does the same things.  */
  availability available;
  node = node->ultimate_alias_target (&available);
  return available >= AVAIL_AVAILABLE && steady_functions.count (DECL_UID (node->decl));
}

bool
may_change_thread (gimple *statement)
{
  if (gasm *text = dyn_cast<gasm *> (statement))
    return !is_marker (text) && gimple_asm_volatile_p (text) && *gimple_asm_string (text);
  gcall *call = dyn_cast<gcall *> (statement);
  if (!call)
    return false;
  if (gimple_call_internal_p (call))
    return gimple_call_internal_fn (call) == IFN_ABNORMAL_DISPATCHER;
  int flags = gimple_call_flags (call);
  if (flags & (ECF_CONST | ECF_PURE) && !(flags & ECF_RETURNS_TWICE))
    return false;
  tree callee = gimple_call_fndecl (call);
  if (!callee)
    return true;
  if (fndecl_built_in_p (callee, BUILT_IN_MD))
    return false;
  if (fndecl_built_in_p (callee, BUILT_IN_NORMAL))
    /* A mathematical function is impure only because it sets errno.  */
    return !is_steady_builtin (DECL_FUNCTION_CODE (callee))
           && !(SCALAR_FLOAT_TYPE_P (TREE_TYPE (TREE_TYPE (callee))) && flags & ECF_LEAF);
  return !is_steady_function (callee);
}

void
note_thread_changes ()
{
  /* Recursion by itself changes nothing.  */
  steady_functions.insert (DECL_UID (cfun->decl));
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      /* What never returns can matter only where an exception or a longjmp lands.  */
      if (may_change_thread (gsi_stmt (at))
          && !(is_gimple_call (gsi_stmt (at)) && gimple_call_noreturn_p (gsi_stmt (at))
               && EDGE_COUNT (block->succs) == 0))
        {
          steady_functions.erase (DECL_UID (cfun->decl));
          return;
        }
}

namespace
{

struct block_state
{
  /* Entered in a way that leaves no usable pointer, and no edge to put a lookup on.  */
  bool starts_afresh;
  bool keeps_pointer;
  bool needs_pointer; /* On entry.  */

  bool expects_pointer () const { return needs_pointer && !starts_afresh; }
};

}

static bool
starts_afresh (basic_block block)
{
  if (single_pred_p (block) && single_pred (block) == ENTRY_BLOCK_PTR_FOR_FN (cfun))
    return true;
  edge in;
  edge_iterator position;
  FOR_EACH_EDGE (in, position, block->preds)
    if (in->flags & EDGE_COMPLEX)
      {
        gimple_stmt_iterator last = gsi_last_nondebug_bb (in->src);
        if (gsi_end_p (last) || !computed_goto_p (gsi_stmt (last)))
          return true;
      }
  return false;
}

static std::vector<block_state>
analyse_blocks ()
{
  std::vector<block_state> states (last_basic_block_for_fn (cfun));
  std::vector<basic_block> needy;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      block_state &state = states[block->index];
      state.starts_afresh = starts_afresh (block);
      state.keeps_pointer = true;
      for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at) && state.keeps_pointer;
           gsi_next (&at))
        {
          state.needs_pointer |= is_marker (gsi_stmt (at));
          state.keeps_pointer = !may_change_thread (gsi_stmt (at));
        }
      if (state.expects_pointer ())
        needy.push_back (block);
    }

  while (!needy.empty ())
    {
      block = needy.back ();
      needy.pop_back ();
      edge in;
      edge_iterator position;
      FOR_EACH_EDGE (in, position, block->preds)
        {
          block_state &before = states[in->src->index];
          if (before.keeps_pointer && !before.needs_pointer)
            {
              before.needs_pointer = true;
              if (before.expects_pointer ())
                needy.push_back (in->src);
            }
        }
    }
  return states;
}

/* By GCC's guess, BLOCK runs in so few of its function's calls that size matters more.  */
static bool
is_seldom (basic_block block)
{
  profile_count calls = ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
  return optimize_bb_for_size_p (block) || block->count < calls.apply_scale (1, 4);
}

/* Gives a pointer to those successors of BLOCK that expect one.  */
static void
supply_successors (basic_block block, const std::vector<block_state> &states,
                   const lookup_builder &build)
{
  std::vector<edge> expecting;
  edge out;
  edge_iterator position;
  FOR_EACH_EDGE (out, position, block->succs)
    if (states[out->dest->index].expects_pointer ())
      expecting.push_back (out);
  if (expecting.empty ())
    return;

  gimple_stmt_iterator last = gsi_last_nondebug_bb (block);
  if (!gsi_end_p (last) && is_ctrl_stmt (gsi_stmt (last))
      && (expecting.size () > 1 || expecting[0]->flags & EDGE_ABNORMAL))
    gsi_insert_before (&last, build (NULL, is_seldom (block)), GSI_SAME_STMT);
  else
    for (edge out : expecting)
      gsi_insert_on_edge (out, build (NULL, is_seldom (block) || is_seldom (out->dest)));
}

void
insert_lookups (const lookup_builder &build)
{
  std::vector<block_state> states = analyse_blocks ();
  edge entry = single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  if (states[entry->dest->index].expects_pointer ())
    gsi_insert_on_edge (entry, build (NULL, false));

  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      bool has_pointer = states[block->index].expects_pointer (), after_call = false;
      for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        if (may_change_thread (gsi_stmt (at)))
          has_pointer = false, after_call = true;
        else if (!has_pointer && is_marker (gsi_stmt (at)))
          {
            gsi_insert_before (
                &at,
                build (gsi_stmt (at), is_seldom (block) && (after_call || block != entry->dest)),
                GSI_SAME_STMT);
            has_pointer = true;
          }
      if (!has_pointer)
        supply_successors (block, states, build);
    }
  gsi_commit_edge_inserts ();
}
