/* Declarations and small functions through which compiled code calls the runtime.  */
#include "runtime-calls.h"
#include "abi/linkage.h"

tree
runtime_function (const char *name, tree argument_type)
{
  if (cgraph_node *known = cgraph_node::get_for_asmname (get_identifier (name)))
    return known->decl;
  tree decl
      = build_fn_decl (name, build_function_type_list (void_type_node, argument_type, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = true;
  /* Or the linker, which sees the runtime only afterwards, would look for it in archives.  */
  DECL_WEAK (decl) = flag_generate_lto;
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("leaf"), NULL_TREE, NULL_TREE);
  cgraph_node::get_create (decl);
  return decl;
}

static void
make_stand_in (tree decl)
{
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_PUBLIC (decl) = TREE_STATIC (decl) = TREE_USED (decl) = true;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = DECL_WEAK (decl) = true;
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = true;
  /* What uses it may join the link only after the optimiser has run.  */
  DECL_PRESERVE_P (decl) = true;
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("externally_visible"), NULL_TREE, NULL_TREE);
}

static void
define_stand_in (const char *name, const char *runtime_name)
{
  cgraph_node *known = cgraph_node::get_for_asmname (get_identifier (name));
  if (known && known->definition)
    return;
  tree decl = build_decl (BUILTINS_LOCATION, FUNCTION_DECL, get_identifier (name),
                          build_function_type_list (void_type_node, NULL_TREE));
  TREE_NOTHROW (decl) = true;
  make_stand_in (decl);
  DECL_RESULT (decl) = build_decl (BUILTINS_LOCATION, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_CONTEXT (DECL_RESULT (decl)) = decl;
  DECL_INITIAL (decl) = make_node (BLOCK);
  BLOCK_SUPERCONTEXT (DECL_INITIAL (decl)) = decl;
  DECL_SAVED_TREE (decl) = build_call_expr (runtime_function (runtime_name, nullptr), 0);
  push_struct_function (decl);
  gimplify_function_tree (decl);
  pop_cfun ();
  cgraph_node::add_new_function (decl, false);
}

static void
define_mutex ()
{
  tree decl = build_decl (BUILTINS_LOCATION, VAR_DECL, get_identifier ("__gcov_mx"),
                          build_array_type_nelts (uint64_type_node, CP_GCOV_MUTEX_WORDS));
  make_stand_in (decl);
  varpool_node::add (decl);
}

void
define_libgcov_stand_ins ()
{
  define_stand_in ("__gcov_lock", CP_PREFIX "gcov_lock");
  define_stand_in ("__gcov_unlock", CP_PREFIX "gcov_unlock");
  define_mutex ();
  opt_pass *running = current_pass;
  symtab->process_new_functions ();
  current_pass = running;
}
