/* Markers as GIMPLE statements.  */
#include "marker.h"
#include "target/runtime-choice.h"

/* A line for each instruction of a 64-bit update on a 32-bit target.  GCC counts them, unless the
   asm is "inline", when it weighs copying the code.  That matters where flash is scarce.  */
static const char marker_text[] = "/*compactprof*/\n#\n#\n#";

enum
{
  UNIT_OPERAND,
  COUNTER_OPERAND,
  VALUE_OPERAND,
  AMOUNT_OPERAND
};

tree
asm_operand (const char *constraint, tree value)
{
  tree text = build_string (strlen (constraint) + 1, constraint);
  return build_tree_list (build_tree_list (NULL_TREE, text), value);
}

gasm *
build_marker (const marker &mark)
{
  uint64_t counter = mark.function;
  counter = counter * marker_index_limit + mark.index;
  counter = counter << 12 | mark.for_coverage << 11 | mark.numbered << 10 | mark.keeps_thread << 9
            | mark.expects_signals << 8 | mark.kind << 4 | mark.op << 1 | mark.atomic;

  vec<tree, va_gc> *inputs = nullptr;
  for (tree operand :
       { marker_constant (mark.unit), marker_constant (counter), mark.value, mark.amount })
    vec_safe_push (inputs, asm_operand ("X", operand));
  gasm *statement = gimple_build_asm_vec (marker_text, inputs, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile (statement, true);
  gimple_asm_set_inline (statement, !bare_runtime_chosen);
  return statement;
}

bool
is_marker (const gimple *statement)
{
  const gasm *text = dyn_cast<const gasm *> (statement);
  return text && strcmp (gimple_asm_string (text), marker_text) == 0;
}

bool
has_markers (function *fn)
{
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (is_marker (gsi_stmt (at)))
        return true;
  return false;
}

bool
read_marker (const gimple *statement, marker *mark)
{
  if (!is_marker (statement))
    return false;
  auto operand = [statement] (unsigned position)
    { return TREE_VALUE (gimple_asm_input_op (as_a<const gasm *> (statement), position)); };
  uint64_t counter = TREE_INT_CST_LOW (operand (COUNTER_OPERAND));
  mark->atomic = counter & 1;
  mark->op = marker_op (counter >> 1 & 7);
  mark->kind = counter >> 4 & 15;
  mark->expects_signals = counter >> 8 & 1;
  mark->keeps_thread = counter >> 9 & 1;
  mark->numbered = counter >> 10 & 1;
  mark->for_coverage = counter >> 11 & 1;
  mark->index = (counter >> 12) % marker_index_limit;
  mark->function = (counter >> 12) / marker_index_limit;
  mark->unit = TREE_INT_CST_LOW (operand (UNIT_OPERAND));
  mark->value = operand (VALUE_OPERAND);
  mark->amount = operand (AMOUNT_OPERAND);
  return true;
}

bool
is_mere_instruction (const gimple *statement)
{
  if (!is_gimple_call (statement))
    return false;
  return gimple_call_builtin_p (statement, BUILT_IN_PREFETCH)
         || ((gimple_call_flags (statement) & (ECF_CONST | ECF_LOOPING_CONST_OR_PURE)) == ECF_CONST
             && (gimple_call_internal_p (statement) || gimple_call_builtin_p (statement)));
}
