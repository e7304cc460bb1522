/* Tell the runtime of calls that end, replace or copy the process without running destructors.
     before             after
     execv (p, a);      event (CP_BEFORE_EXEC);  execv (p, a);  event (CP_AFTER_EXEC);
   Calls are recognised by name, so -std=c11 and -fno-builtin make no difference.  An ifunc resolver
   also gets a call at its start, since it can run before the thread pointer is set.  */
#include "events.h"
#include "abi.h"
#include "gcc-compat.h"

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

static tree
runtime_function (const char *name, tree argument_type)
{
  if (cgraph_node *known = cgraph_node::get_for_asmname (get_identifier (name)))
    return known->decl;
  tree decl
      = build_fn_decl (name, build_function_type_list (void_type_node, argument_type, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = true;
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("leaf"), NULL_TREE, NULL_TREE);
  cgraph_node::get_create (decl);
  return decl;
}

static gcall *
event_call (cp_event event)
{
  return gimple_build_call (runtime_function (CP_PREFIX "event", integer_type_node), 1,
                            build_int_cst (integer_type_node, event));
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

static void
surround (gcall *call, cp_event event)
{
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_before (&at, event_call (event), GSI_SAME_STMT);
  if (event != CP_BEFORE_EXEC && event != CP_BEFORE_FORK)
    return;
  gcall *after = event_call (event == CP_BEFORE_EXEC ? CP_AFTER_EXEC : CP_AFTER_FORK);
  if (!stmt_ends_bb_p (call))
    gsi_insert_after (&at, after, GSI_SAME_STMT);
  else if (edge returned = find_fallthru_edge (gimple_bb (call)->succs))
    gsi_insert_on_edge (returned, after);
}

bool
insert_event_calls ()
{
  bool dumps = false;
  std::map<int, std::vector<std::pair<gcall *, cp_event>>> calls_by_caller;
  std::set<int> resolvers;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    {
      if (node->ifunc_resolver && node->alias && node->analyzed)
        resolvers.insert (node->get_alias_target ()->ultimate_alias_target ()->get_uid ());
      if (node->definition || !TREE_PUBLIC (node->decl))
        continue;

      std::string name = symbol_name (node->decl);
      if (name == "__gcov_dump" || name == "__gcov_reset")
        {
          /* With -flto the linker would take libgcov's before it has seen ours.  */
          dumps = true;
          symtab->change_decl_assembler_name (
              node->decl, get_identifier ((CP_PREFIX + name.substr (2)).c_str ()));
        }
      auto event = events_by_callee.find (name);
      if (event == events_by_callee.end ())
        continue;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (call->call_stmt)
          calls_by_caller[call->caller->get_uid ()].emplace_back (call->call_stmt, event->second);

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
        change_function (node, [&] {
          for (auto &call : calls->second)
            surround (call.first, call.second);
        });
      if (resolvers.count (node->get_uid ()))
        change_function (node, [] {
          gsi_insert_on_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                              gimple_build_call (runtime_function (CP_PREFIX "resolver", NULL), 0));
        });
    }
  return dumps;
}
