#include "thread-changes.h"
#include "abi/abi.h"
#include "early/identity.h"
#include "early/marker.h"

/* By DECL_UID.  */
static std::set<unsigned> steady_functions;

/* The leaves that may come back in a child, or after a signal handler or a scheduler
   has switched stacks.  */
static bool
is_unsteady_leaf (tree callee)
{
  static const std::set<std::string> names
      = { "_Fork",        "clone", "daemon",      "fork",    "forkpty", "kill",
          "pthread_kill", "raise", "sched_yield", "syscall", "vfork",   CP_PREFIX "event" };
  return TREE_PUBLIC (callee) && names.count (symbol_name (callee));
}

bool
may_fork_unseen (gimple *statement)
{
  if (gasm *text = dyn_cast<gasm *> (statement))
    return !is_marker (text) && gimple_asm_volatile_p (text) && *gimple_asm_string (text);
  tree callee = is_gimple_call (statement) ? gimple_call_fndecl (statement) : NULL_TREE;
  return callee && is_unsteady_leaf (callee);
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
  if (may_fork_unseen (statement))
    return true;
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
  /* glibc says "leaf" of most of its functions, and of none that switches context.  */
  return !(flags & ECF_LEAF && !(flags & ECF_RETURNS_TWICE))
         && !fndecl_built_in_p (callee, BUILT_IN_MD) && !is_steady_function (callee);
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
