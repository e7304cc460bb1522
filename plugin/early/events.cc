/* Tell the runtime of calls that end, replace or copy the process without running destructors.
     before             after
     execv (p, a);      event (CP_BEFORE_EXEC);  execv (p, a);  event (CP_AFTER_EXEC);
   Calls are recognised by name, so -std=c11 and -fno-builtin make no difference.  An ifunc resolver
   also gets a call at its start, since it can run before the thread pointer is set.  */
#include "events.h"
#include "abi/abi.h"
#include "runtime-calls.h"

static const std::map<std::string, cp_event> events_by_callee = {
  { "_exit", CP_BEFORE_EXIT },      { "_Exit", CP_BEFORE_EXIT },
  { "quick_exit", CP_BEFORE_EXIT }, { "abort", CP_BEFORE_EXIT },
  { "__assert", CP_BEFORE_EXIT },   { "__assert_fail", CP_BEFORE_EXIT },
  { "execl", CP_BEFORE_EXEC },      { "__assert_perror_fail", CP_BEFORE_EXIT },
  { "execle", CP_BEFORE_EXEC },     { "execlp", CP_BEFORE_EXEC },
  { "execv", CP_BEFORE_EXEC },      { "execve", CP_BEFORE_EXEC },
  { "execveat", CP_BEFORE_EXEC },   { "execvp", CP_BEFORE_EXEC },
  { "execvpe", CP_BEFORE_EXEC },    { "fexecve", CP_BEFORE_EXEC },
  { "fork", CP_BEFORE_FORK },       { "daemon", CP_BEFORE_DAEMON },
};

static std::string
symbol_name (tree decl)
{
  return targetm.strip_name_encoding (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl)));
}

/* Reports EVENT; for an indirect CALL, only if it goes to CALLEE.  */
static gimple_seq
report (cp_event event, gcall *call, tree callee)
{
  gimple_seq code = NULL;
  tree argument = build_int_cst (integer_type_node, event);
  if (!gimple_call_fndecl (call))
    {
      tree target = gimple_call_fn (call);
      tree address = gimple_convert (&code, TREE_TYPE (target), build_fold_addr_expr (callee));
      argument = gimple_build (&code, COND_EXPR, integer_type_node,
                               gimple_build (&code, EQ_EXPR, boolean_type_node, target, address),
                               argument, build_int_cst (integer_type_node, CP_NO_EVENT));
    }
  gimple_seq_add_stmt (
      &code,
      gimple_build_call (runtime_function (CP_PREFIX "event", integer_type_node), 1, argument));
  return code;
}

static void
change_function (cgraph_node *node, const std::function<void ()> &change)
{
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  change ();
  gsi_commit_edge_inserts ();
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa);
  free_dominance_info (CDI_DOMINATORS);
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

namespace
{

struct watched_call
{
  gcall *call;
  tree callee;
  cp_event event;
};

}

static void
surround (const watched_call &watched)
{
  gimple_stmt_iterator at = gsi_for_stmt (watched.call);
  gsi_insert_seq_before (&at, report (watched.event, watched.call, watched.callee), GSI_SAME_STMT);
  if (watched.event != CP_BEFORE_EXEC && watched.event != CP_BEFORE_FORK)
    return;
  gimple_seq after = report (watched.event == CP_BEFORE_EXEC ? CP_AFTER_EXEC : CP_AFTER_FORK,
                             watched.call, watched.callee);
  if (!stmt_ends_bb_p (watched.call))
    gsi_insert_seq_after (&at, after, GSI_SAME_STMT);
  else if (edge returned = find_fallthru_edge (gimple_bb (watched.call)->succs))
    gsi_insert_seq_on_edge (returned, after);
}

/* Whether a call through a pointer could be meant for CALLEE.  */
static bool
may_call (gcall *call, tree callee)
{
  tree type = TREE_TYPE (callee);
  return TREE_CODE (gimple_call_fn (call)) == SSA_NAME
         && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (gimple_call_fn (call))
         && types_compatible_p (gimple_call_return_type (call), TREE_TYPE (type))
         && (!prototype_p (type) || stdarg_p (type)
             || gimple_call_num_args (call) == unsigned (type_num_arguments (type)));
}

/* Adds the calls that may reach NODE to the lists of their callers.  */
static void
find_calls (cgraph_node *node, cp_event event, std::map<int, std::vector<watched_call>> *calls)
{
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (call->call_stmt)
      (*calls)[call->caller->get_uid ()].push_back ({ call->call_stmt, node->decl, event });
  if (!node->address_taken)
    return;
  cgraph_node *caller;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (caller)
    for (cgraph_edge *call = caller->indirect_calls; call; call = call->next_callee)
      if (call->call_stmt && may_call (call->call_stmt, node->decl))
        (*calls)[caller->get_uid ()].push_back ({ call->call_stmt, node->decl, event });
}

bool
unit_handles_signals ()
{
  for (const char *name : { "signal", "__sysv_signal", "sigaction", "sigsetjmp", "__sigsetjmp" })
    if (cgraph_node::get_for_asmname (get_identifier (name)))
      return true;
  return false;
}

bool
insert_event_calls ()
{
  bool dumps = false;
  std::map<int, std::vector<watched_call>> calls_by_caller;
  std::set<int> resolvers;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    {
      if (node->ifunc_resolver && node->alias && node->analyzed)
        resolvers.insert (node->get_alias_target ()->ultimate_alias_target ()->get_uid ());
      if (!TREE_PUBLIC (node->decl))
        continue;
      std::string name = symbol_name (node->decl);
      dumps |= name == "__gcov_dump" && (node->callers || node->address_taken);
      auto event = events_by_callee.find (name);
      if (event == events_by_callee.end () || node->definition)
        continue;
      find_calls (node, event->second, &calls_by_caller);

      /* GCC would expand these builtins to libgcov's wrappers.  */
      if ((event->second == CP_BEFORE_EXEC || event->second == CP_BEFORE_FORK)
          && fndecl_built_in_p (node->decl))
        set_decl_built_in_function (node->decl, NOT_BUILT_IN, 0);
      dumps |= event->second == CP_BEFORE_EXEC;
    }

  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      auto calls = calls_by_caller.find (node->get_uid ());
      if (calls != calls_by_caller.end ())
        change_function (
            node, [&] { std::for_each (calls->second.begin (), calls->second.end (), surround); });
      if (resolvers.count (node->get_uid ()))
        change_function (node, [] {
          gsi_insert_on_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                              gimple_build_call (runtime_function (CP_PREFIX "resolver", NULL), 0));
        });
    }
  return dumps;
}
