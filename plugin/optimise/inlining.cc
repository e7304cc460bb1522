/* GCC charges at least one instruction for an asm, which would keep many small functions from being
   inlined.  Each of those would then cost a call and a lookup.  */
#include "inlining.h"
#include "early/marker.h"

typedef std::vector<std::pair<gimple *, gimple *>> replacements;
static std::vector<std::pair<function *, replacements>> hidden;

static void
replace_statement (gimple *old, gimple *replacement)
{
  gimple_stmt_iterator at = gsi_for_stmt (old);
  gsi_replace (&at, replacement, false);
}

void
hide_markers ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      function *fn = DECL_STRUCT_FUNCTION (node->decl);
      if (!fn->cfg || !opt_for_fn (node->decl, optimize) || opt_for_fn (node->decl, optimize_size))
        continue;
      replacements made;
      push_cfun (fn);
      basic_block block;
      FOR_EACH_BB_FN (block, fn)
        for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
          if (is_marker (gsi_stmt (at)))
            made.emplace_back (gsi_stmt (at), gimple_build_nop ());
      for (auto [marker, stand_in] : made)
        replace_statement (marker, stand_in);
      pop_cfun ();
      hidden.emplace_back (fn, std::move (made));
    }
}

void
show_markers ()
{
  for (auto &[fn, made] : hidden)
    {
      push_cfun (fn);
      for (auto [marker, stand_in] : made)
        replace_statement (stand_in, marker);
      pop_cfun ();
    }
  hidden.clear ();
}
