/* GCC splits no function that it is about to instrument, so that the profile fits the source.  A
   marker names its function wherever it stands, so that pass can run now.  */
#include "splitting.h"

static void
split_function (opt_pass *pass, cgraph_node *node)
{
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  if (pass->execute (cfun))
    {
      cleanup_tree_cfg (TODO_update_ssa);
      update_ssa (TODO_update_ssa);
      cgraph_edge::rebuild_edges ();
    }
  free_dominance_info (CDI_DOMINATORS);
  free_dominance_info (CDI_POST_DOMINATORS);
  pop_cfun ();
}

void
split_functions ()
{
  std::vector<cgraph_node *> chosen;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (opt_for_fn (node->decl, optimize) && opt_for_fn (node->decl, flag_partial_inlining)
        && !opt_for_fn (node->decl, flag_no_inline)
        && gimple_in_ssa_p (DECL_STRUCT_FUNCTION (node->decl))
        && tree_inlinable_function_p (node->decl))
      chosen.push_back (node);
  std::unique_ptr<opt_pass> pass (make_pass_split_functions (g));
  for (cgraph_node *each : chosen)
    split_function (pass.get (), each);
  /* The pass has measured the new functions, and the next one to measure expects a clean slate.  */
  ipa_free_fn_summary ();
  ipa_free_size_summary ();
}
