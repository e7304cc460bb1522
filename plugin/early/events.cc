/* Tell the runtime of calls that end, replace or copy the process without running destructors.
     before             after
     execv (p, a);      event (CP_BEFORE_EXEC);  execv (p, a);  event (CP_AFTER_EXEC);
   Calls are recognised by name, so -std=c11 and -fno-builtin make no difference.  An ifunc resolver
   also gets a call at its start, since it can run before the thread pointer is set.  */
#include "events.h"
#include "abi/abi.h"
#include "identity.h"
#include "runtime-calls.h"
#include "sequences.h"

static const std::map<cp_event, std::vector<const char *>> callees_by_event = {
  { CP_BEFORE_EXIT, { "_exit", "_Exit" } },
  { CP_BEFORE_ABORT,
    { "abort", "quick_exit", "__assert", "__assert_fail", "__assert_perror_fail" } },
  { CP_BEFORE_EXEC,
    { "execl", "execle", "execlp", "execv", "execve", "execveat", "execvp", "execvpe",
      "fexecve" } },
  { CP_BEFORE_FORK, { "fork", "_Fork", "forkpty" } },
  { CP_BEFORE_DAEMON, { "daemon" } },
  { CP_BEFORE_LOSING_ACCESS,
    { "chroot", "pivot_root", "setns", "unshare", "setuid", "seteuid", "setreuid", "setresuid" } },
  { CP_BEFORE_CONFINING_THREAD, { "prctl" } },
  { CP_BEFORE_CONFINING_PROCESS, { "seccomp", "seccomp_load", "minijail_enter" } },
  { CP_DUMP_MODULE, { "__gcov_exit" } },
};

static const int pr_set_seccomp = 22;

static cp_event
event_of_callee (const std::string &name)
{
  for (auto &[event, callees] : callees_by_event)
    if (std::ranges::contains (callees, name))
      return event;
  return CP_NO_EVENT;
}

static cp_event
event_of_system_call (gcall *call)
{
  const int landlock_restrict_self = 446;
  if (gimple_call_num_args (call) == 0 || !tree_fits_shwi_p (gimple_call_arg (call, 0)))
    return CP_NO_EVENT;
  switch (tree_to_shwi (gimple_call_arg (call, 0)))
    {
    case CP_SYS_FORK:
      return CP_BEFORE_FORK;
    case CP_SYS_PRCTL:
      return CP_BEFORE_CONFINING_THREAD;
    case CP_SYS_SECCOMP:
      return CP_BEFORE_CONFINING_PROCESS;
    case landlock_restrict_self:
      return CP_BEFORE_LOSING_ACCESS;
    default:
      return CP_NO_EVENT;
    }
}

static tree
event_constant (cp_event event)
{
  return build_int_cst (integer_type_node, event);
}

/* THEN if VALUE is WANTED, and else OTHERWISE.  */
static tree
choose (gimple_seq *code, tree value, tree wanted, tree then, tree otherwise)
{
  tree same = gimple_build (code, EQ_EXPR, boolean_type_node, value,
                            gimple_convert (code, TREE_TYPE (value), wanted));
  return gimple_build (code, COND_EXPR, integer_type_node, same, then, otherwise);
}

/* Adds a report of EVENT to CODE; for an indirect CALL, only if it goes to CALLEE.  */
static gimple_seq
report (gimple_seq code, tree event, gcall *call, tree callee)
{
  if (!gimple_call_fndecl (call))
    event = choose (&code, gimple_call_fn (call), build_fold_addr_expr (callee), event,
                    event_constant (CP_NO_EVENT));
  if (!integer_zerop (event))
    gimple_seq_add_stmt (
        &code,
        gimple_build_call (runtime_function (CP_PREFIX "event", integer_type_node), 1, event));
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

static gimple_seq
report_before (const watched_call &watched)
{
  gimple_seq code = nullptr;
  tree event = event_constant (watched.event);
  if (watched.event == CP_BEFORE_CONFINING_THREAD)
    {
      unsigned position = symbol_name (watched.callee) == "syscall";
      tree option = position < gimple_call_num_args (watched.call)
                        ? gimple_call_arg (watched.call, position)
                        : integer_zero_node;
      if (!is_gimple_val (option) || !INTEGRAL_TYPE_P (TREE_TYPE (option)))
        return nullptr;
      event = choose (&code, option, build_int_cst (integer_type_node, pr_set_seccomp), event,
                      event_constant (CP_NO_EVENT));
    }
  return report (code, event, watched.call, watched.callee);
}

static gimple_seq
report_after (const watched_call &watched)
{
  gcall *call = watched.call;
  if (watched.event == CP_BEFORE_EXEC || watched.event == CP_BEFORE_DAEMON)
    return report (
        nullptr, event_constant (watched.event == CP_BEFORE_EXEC ? CP_AFTER_EXEC : CP_AFTER_DAEMON),
        call, watched.callee);
  if (watched.event != CP_BEFORE_FORK || !INTEGRAL_TYPE_P (gimple_call_return_type (call)))
    return nullptr;
  gimple_seq code = nullptr;
  tree result = gimple_call_lhs (call);
  if (!result || TREE_CODE (result) != SSA_NAME)
    {
      tree variable = result;
      gimple_call_set_lhs (call, result = make_ssa_name (gimple_call_return_type (call)));
      update_stmt (call);
      if (variable)
        gimple_seq_add_stmt (&code, gimple_build_assign (variable, result));
    }
  tree event = choose (&code, result, integer_zero_node, event_constant (CP_IN_CHILD),
                       event_constant (CP_AFTER_FORK));
  return report (code, event, call, watched.callee);
}

static void
surround (const watched_call &watched)
{
  /* Nothing can follow such a call.  The next lookup, or the fork handler, does that part.  */
  bool returns_here = !gimple_call_must_tail_p (watched.call);
  gimple_stmt_iterator at = gsi_for_stmt (watched.call);
  if (returns_here || watched.event != CP_BEFORE_FORK)
    gsi_insert_seq_before (&at, report_before (watched), GSI_SAME_STMT);
  gimple_seq after = returns_here ? report_after (watched) : nullptr;
  if (!after)
    return;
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

/* The symbol could bind to another module's libgcov, which knows nothing of us.  */
static void
send_calls_to_runtime (cgraph_node *node, const char *name)
{
  tree target = runtime_function (name, nullptr);
  while (cgraph_edge *call = node->callers)
    {
      call->redirect_callee (cgraph_node::get (target));
      if (call->call_stmt)
        gimple_call_set_fndecl (call->call_stmt, target);
    }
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
      if (!TREE_PUBLIC (node->decl) && !node->weakref)
        continue;
      std::string name = node->weakref && node->alias_target && !DECL_P (node->alias_target)
                             ? IDENTIFIER_POINTER (node->alias_target)
                             : symbol_name (node->decl);
      if ((name == "__gcov_dump" || name == "__gcov_reset") && (node->weakref || !node->definition)
          && node->referred_to_p ())
        {
          dumps = true;
          send_calls_to_runtime (node, (CP_PREFIX + name.substr (2)).c_str ());
        }
      for (cgraph_edge *call = name == "syscall" ? node->callers : nullptr; call;
           call = call->next_caller)
        if (cp_event event = call->call_stmt ? event_of_system_call (call->call_stmt) : CP_NO_EVENT)
          calls_by_caller[call->caller->get_uid ()].push_back (
              { call->call_stmt, node->decl, event });
      cp_event event = event_of_callee (name);
      if (!event || node->definition)
        continue;
      find_calls (node, event, &calls_by_caller);

      /* GCC would expand these builtins to libgcov's wrappers.  */
      if ((event == CP_BEFORE_EXEC || event == CP_BEFORE_FORK) && fndecl_built_in_p (node->decl))
        set_decl_built_in_function (node->decl, NOT_BUILT_IN, 0);
      dumps |= event == CP_BEFORE_EXEC;
    }

  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      auto calls = calls_by_caller.find (node->get_uid ());
      if (calls != calls_by_caller.end ())
        change_function (
            node, [&] { std::for_each (calls->second.begin (), calls->second.end (), surround); });
      if (resolvers.contains (node->get_uid ()))
        change_function (
            node,
            []
              {
                gsi_insert_on_edge (
                    single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                    gimple_build_call (runtime_function (CP_PREFIX "resolver", nullptr), 0));
              });
    }
  return dumps;
}
