/* Fill in the architecture's instruction sequences, and wrap them as asm statements.  */
#include "instructions.h"
#include "passes.h"
#include "sequences.h"

static function *leaf_flag_user;

static std::string
leaf_flag ()
{
  return ".Lcp_leaf" + std::to_string (cfun->funcdef_no);
}

/* Whether a function is a leaf is known only after register allocation.  */
void
define_leaf_flag (function *fn)
{
  if (fn == leaf_flag_user)
    fprintf (asm_out_file, "\t.set %s, %d\n", leaf_flag ().c_str (), crtl->is_leaf);
  leaf_flag_user = NULL;
}

namespace
{

class sequence
{
public:
  explicit sequence (const counter_block &block)
  {
    leaf_flag_user = cfun;
    names["leaf"] = leaf_flag ();
    names["lock"] = block.atomic ? CP_LOCK : "";
  }

  /* Outputs come before inputs.  */
  void output (const std::string &name, const char *constraint, tree value)
  {
    name_operand (name);
    vec_safe_push (outputs, asm_operand (constraint, value));
  }

  void input (const std::string &name, const char *constraint, tree value)
  {
    name_operand (name);
    vec_safe_push (inputs, asm_operand (constraint, value));
  }

  void scratch_registers (unsigned count)
  {
    static const char *const ordinals[] = { "first", "second", "third" };
    for (unsigned i = 0; i < count; i++)
      output (ordinals[i], "=&r", make_ssa_name (marker_type ()));
  }

  std::string fill (const std::string &text) const;
  gasm *build (const std::string &text) const;

  std::map<std::string, std::string> names;

private:
  void name_operand (const std::string &name)
  {
    std::string number = std::to_string (vec_safe_length (outputs) + vec_safe_length (inputs));
    names[name] = (name == "amount" ? CP_MODIFIER_AMOUNT : CP_MODIFIER_64) + number;
    names[name + "32"] = CP_MODIFIER_32 + number;
  }

  vec<tree, va_gc> *outputs = NULL, *inputs = NULL;
};

std::string
sequence::fill (const std::string &text) const
{
  std::string filled;
  size_t done = 0;
  for (size_t open; (open = text.find ('<', done)) != std::string::npos;)
    {
      size_t close = text.find ('>', open);
      filled.append (text, done, open - done);
      filled += fill (names.at (text.substr (open + 1, close - open - 1)));
      done = close + 1;
    }
  return filled.append (text, done, std::string::npos);
}

gasm *
sequence::build (const std::string &text) const
{
  vec<tree, va_gc> *clobbers = NULL;
  vec_safe_push (clobbers, build_tree_list (NULL_TREE, build_string (3, "cc")));
  std::string filled = CP_SEQUENCE_START + fill (text) + CP_SEQUENCE_END;
  gasm *statement = gimple_build_asm_vec (filled.c_str (), inputs, outputs, clobbers, NULL);
  gimple_asm_set_volatile (statement, true);
  for (unsigned i = 0; i < vec_safe_length (outputs); i++)
    if (TREE_CODE (TREE_VALUE ((*outputs)[i])) == SSA_NAME)
      SSA_NAME_DEF_STMT (TREE_VALUE ((*outputs)[i])) = statement;
  return statement;
}

}

static void
name_lookup_parts (sequence *code, const counter_block &block, const update *entry)
{
  code->names["find"] = block.atomic ? CP_FIND_IN_SHARED : CP_FIND_IN_THREAD;
  code->names["slot"] = block.slot (entry);
  code->names["stub"] = entry ? "enter" : "lookup";
  code->names["data"] = entry ? block.first_run_list (*entry) : block.map ();
}

gimple *
build_lookup (const counter_block &block, tree pointer, const update *entry, bool seldom)
{
  sequence code (block);
  name_lookup_parts (&code, block, entry);
#ifdef CP_COMPACT_LOOKUP
  if (seldom && !entry)
    {
      code.output ("block", CP_COMPACT_CONSTRAINT, pointer);
      code.output ("first", CP_COMPACT_SCRATCH_CONSTRAINT, make_ssa_name (marker_type ()));
      code.names["routine"] = block.map () + "_lookup";
      return code.build (CP_COMPACT_LOOKUP);
    }
#else
  (void)seldom;
#endif
  code.output ("block", "=r", pointer);
  code.scratch_registers (CP_LOOKUP_SCRATCH_REGISTERS);
  return code.build (CP_LOOKUP);
}

static tree
compute (gimple_seq *statements, tree_code code, tree a, tree b)
{
  tree result = make_ssa_name (marker_type ());
  gimple_seq_add_stmt (statements, gimple_build_assign (result, code, a, b));
  return result;
}

static const char *
update_text (sequence *code, const counter_block &block, const update &update)
{
  const marker &mark = update.first ();
  bool constant = TREE_CODE (mark.amount) == INTEGER_CST;
  if (mark.op != MARK_FIRST || !constant)
    code->input ("amount", constant ? CP_AMOUNT_CONSTRAINT : "r", mark.amount);
  switch (mark.op)
    {
    case MARK_FIRST:
      code->names["guard"] = constant ? "" : CP_SKIP_IF_NO_AMOUNT;
      code->names["stub"] = "first";
      code->names["data"] = block.first_run_list (update);
      return CP_FIRST_SEQUENCE;
    case MARK_TOP:
    case MARK_CALL:
      code->input ("value", "r", mark.value);
      code->names["stub"] = mark.op == MARK_TOP ? "value" : "target";
      return CP_TOP_SEQUENCE;
    case MARK_OR:
      return CP_OR_SEQUENCE;
    default:
      return CP_ADD_SEQUENCE;
    }
}

gimple_seq
build_update (const counter_block &block, tree pointer, const update &update)
{
  const marker &mark = update.first ();
  gimple_seq statements = NULL;
  int offset = update.word * 8 - CP_BLOCK_BIAS;
  sequence code (block);
  code.names["offset"] = std::to_string (offset);
#ifdef CP_NAKED_REGISTER
  if (!pointer)
    {
      code.names["block"] = CP_NAKED_REGISTER;
      code.names["first"] = CP_NAKED_SCRATCH;
      name_lookup_parts (&code, block, update.on_entry ? &update : NULL);
      std::string text = CP_NAKED_START + code.fill (CP_LOOKUP);
      if (!update.on_entry)
        text += std::string ("\n\t") + update_text (&code, block, update);
      gimple_seq_add_stmt (&statements, code.build (text + CP_NAKED_END));
      return statements;
    }
#endif

  if (mark.op == MARK_PICK)
    pointer = compute (&statements, PLUS_EXPR, pointer,
                       compute (&statements, MULT_EXPR, mark.value, marker_constant (8)));
  code.scratch_registers (CP_SCRATCH_REGISTERS (mark.op));
  if (!CP_NEEDS_ADDRESS_IN_REGISTER || mark.op == MARK_FIRST)
    code.input ("block", "r", pointer);
  if (CP_NEEDS_ADDRESS_IN_REGISTER)
    code.input ("address", "r",
                compute (&statements, PLUS_EXPR, pointer, marker_constant (offset)));
  const char *text = update_text (&code, block, update);
  gimple_seq_add_stmt (&statements, code.build (text));
  return statements;
}
