/* GCC's checksums cover a function's name, line and graph, so they miss an edit such as "n == 1" to
   "n == 9", after which the old counts are wrong.  This hash covers the statements too.  It is
   taken before any optimisation and leaves out positions and the numbers of declarations, so that
   recompiling, -g or a new comment changes nothing.  */
#include "code-hash.h"
#include "base/hash.h"

static uint64_t sum_of_functions;

static void
add_number (uint64_t *hash, uint64_t number)
{
  *hash = cp_mix (*hash + number + 1);
}

static void
add_name (uint64_t *hash, tree decl)
{
  if (decl && DECL_NAME (decl) && !DECL_ARTIFICIAL (decl))
    add_number (hash, cp_hash (IDENTIFIER_POINTER (DECL_NAME (decl)),
                               IDENTIFIER_LENGTH (DECL_NAME (decl))));
}

static tree
add_node (tree *place, int *, void *data)
{
  uint64_t *hash = static_cast<uint64_t *> (data);
  tree node = *place;
  add_number (hash, TREE_CODE (node));
  if (DECL_P (node))
    add_name (hash, node);
  else if (TREE_CODE (node) == SSA_NAME)
    add_name (hash, SSA_NAME_VAR (node));
  else if (TREE_CODE (node) == INTEGER_CST)
    add_number (hash, TREE_INT_CST_LOW (node));
  else if (TREE_CODE (node) == REAL_CST)
    add_number (hash, real_hash (TREE_REAL_CST_PTR (node)));
  else if (TREE_CODE (node) == STRING_CST)
    add_number (hash, cp_hash (TREE_STRING_POINTER (node), TREE_STRING_LENGTH (node)));
  return NULL_TREE;
}

static void
add_statement (uint64_t *hash, gimple *statement)
{
  enum gimple_code code = gimple_code (statement);
  if (code == GIMPLE_DEBUG || code == GIMPLE_LABEL || code == GIMPLE_NOP
      || gimple_clobber_p (statement))
    return;
  add_number (hash, code);
  if (code == GIMPLE_ASSIGN || code == GIMPLE_COND)
    add_number (hash, statement->subcode);
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    walk_tree (gimple_op_ptr (statement, i), add_node, hash, nullptr);
}

void
hash_unit_code ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      function *fn = DECL_STRUCT_FUNCTION (node->decl);
      /* Only an optimising compiler keeps the bodies of functions that are defined elsewhere.  */
      if (!fn || !fn->cfg || (DECL_EXTERNAL (node->decl) && DECL_IN_SYSTEM_HEADER (node->decl)))
        continue;
      uint64_t hash = 0;
      add_name (&hash, node->decl);
      basic_block block;
      FOR_EACH_BB_FN (block, fn)
        for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
          add_statement (&hash, gsi_stmt (at));
      sum_of_functions += hash;
    }
}

uint64_t
unit_code_hash ()
{
  return sum_of_functions | 1;
}
