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
  return TREE_PUBLIC (callee) && names.contains (symbol_name (callee));
}

bool
may_fork_unseen (gimple *statement)
{
  if (gasm *text = dyn_cast<gasm *> (statement))
    return !is_marker (text) && gimple_asm_volatile_p (text) && *gimple_asm_string (text);
  tree callee = is_gimple_call (statement) ? gimple_call_fndecl (statement) : NULL_TREE;
  return callee && is_unsteady_leaf (callee);
}

/* Stands for code that we cannot see.  */
static const unsigned unknown_function = -1;

static unsigned
definition_of (tree callee)
{
  cgraph_node *node = cgraph_node::get (callee);
  if (!node)
    return unknown_function;
  /* Another unit's copy of an inline function does the same things.  */
  availability available;
  node = node->ultimate_alias_target (&available);
  return available >= AVAIL_AVAILABLE ? DECL_UID (node->decl) : unknown_function;
}

/* Whether STATEMENT is steady only if some function is, which is then *FUNCTION.  */
static bool
depends_on_function (gimple *statement, unsigned *function)
{
  *function = unknown_function;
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
  *function = definition_of (callee);
  /* glibc says "leaf" of most of its functions, and of none that switches context.  */
  return !(flags & ECF_LEAF && !(flags & ECF_RETURNS_TWICE))
         && !fndecl_built_in_p (callee, BUILT_IN_MD);
}

bool
may_change_thread (gimple *statement)
{
  unsigned function;
  return depends_on_function (statement, &function) && !steady_functions.contains (function);
}

/* Takes FUNCTIONS for steady, and then strikes out those that call one that is not.  */
static void
judge_functions (const std::vector<function *> &functions)
{
  std::map<unsigned, std::vector<unsigned>> callers;
  for (function *fn : functions)
    {
      steady_functions.insert (DECL_UID (fn->decl));
      basic_block block;
      unsigned callee;
      FOR_EACH_BB_FN (block, fn)
        for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
          /* What never returns can matter only where an exception or a longjmp lands.  */
          if (depends_on_function (gsi_stmt (at), &callee)
              && !(is_gimple_call (gsi_stmt (at)) && gimple_call_noreturn_p (gsi_stmt (at))
                   && EDGE_COUNT (block->succs) == 0))
            callers[callee].push_back (DECL_UID (fn->decl));
    }
  std::vector<unsigned> unsteady;
  for (unsigned callee : callers | std::views::keys)
    if (!steady_functions.contains (callee))
      unsteady.push_back (callee);
  for (size_t i = 0; i < unsteady.size (); i++)
    for (unsigned caller : callers[unsteady[i]])
      if (steady_functions.erase (caller))
        unsteady.push_back (caller);
}

void
note_thread_changes ()
{
  /* Without optimisation, and in a recursion, callers are compiled before their callees.  */
  static bool unit_is_judged;
  std::vector<function *> functions = { cfun };
  cgraph_node *node;
  if (!std::exchange (unit_is_judged, true))
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
      if (function *fn = DECL_STRUCT_FUNCTION (node->decl))
        if (fn != cfun && !DECL_EXTERNAL (node->decl) && fn->cfg
            && fn->curr_properties & PROP_gimple_any)
          functions.push_back (fn);
  judge_functions (functions);
}
