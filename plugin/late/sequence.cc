#include "sequence.h"
#include "early/marker.h"
#include "sequences.h"

/* Of the function being compiled, by the text of the statement that calls them.  */
static std::map<std::string, std::string> routines;
static function *function_with_calls;

void
sequence::name_operand (const std::string &name)
{
  std::string number = std::to_string (vec_safe_length (outputs) + vec_safe_length (inputs));
  names[name] = (name == "amount" ? CP_MODIFIER_AMOUNT : CP_MODIFIER_64) + number;
  names[name + "32"] = CP_MODIFIER_32 + number;
  names[name + "16"] = CP_MODIFIER_16 + number;
  names[name + "_name"] = CP_MODIFIER_NAME + number;
}

void
sequence::output (const std::string &name, const char *constraint, tree value)
{
  name_operand (name);
  vec_safe_push (outputs, asm_operand (constraint, value));
}

void
sequence::input (const std::string &name, const char *constraint, tree value)
{
  name_operand (name);
  vec_safe_push (inputs, asm_operand (constraint, value));
}

void
sequence::scratch_registers (unsigned count)
{
  static const char *const ordinals[] = { "first", "second" };
  for (unsigned i = 0; i < count; i++)
    output (ordinals[i], "=&r", make_ssa_name (marker_type ()));
}

tree
sequence::flag (const char *constraint)
{
  tree value = make_ssa_name (unsigned_char_type_node);
  output ("flag", constraint, value);
  has_flag = true;
  return value;
}

static tree
clobber (const char *name)
{
  return build_tree_list (NULL_TREE, build_string (strlen (name) + 1, name));
}

void
sequence::calls_stub ()
{
  function_with_calls = cfun;
  for (const char *name : std::initializer_list<const char *>{ CP_STUB_CLOBBERS })
    vec_safe_push (clobbers, clobber (name));
}

void
sequence::define_routine (const std::string &text, const std::vector<std::string> &registers)
{
  std::string name
      = ".Lcp_routine" + std::to_string (cfun->funcdef_no) + "_" + names.at ("purpose");
  for (const std::string &each : registers)
    name += "_<" + each + "_name>";
  names["routine"] = name;
  routine = fill ("\n<routine>:\n\t") + whole_text (text);
  calls_stub ();
}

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

std::string
sequence::whole_text (const std::string &text) const
{
  return CP_SEQUENCE_START + fill (text) + CP_SEQUENCE_END;
}

gasm *
sequence::build (const std::string &text)
{
  if (!has_flag)
    vec_safe_push (clobbers, clobber ("cc"));
  std::string filled = whole_text (text);
  if (!routine.empty ())
    routines[filled] = routine;
  gasm *statement = gimple_build_asm_vec (filled.c_str (), inputs, outputs, clobbers, nullptr);
  gimple_asm_set_volatile (statement, true);
  for (unsigned i = 0; i < vec_safe_length (outputs); i++)
    if (TREE_CODE (TREE_VALUE ((*outputs)[i])) == SSA_NAME)
      SSA_NAME_DEF_STMT (TREE_VALUE ((*outputs)[i])) = statement;
  return statement;
}

void
keep_off_red_zone (function *fn)
{
  if (CP_HAS_RED_ZONE && fn == function_with_calls)
    crtl->sp_is_unchanging = false;
  function_with_calls = nullptr;
}

/* The registers that a routine's name has.  */
static std::vector<unsigned>
naming_registers (const std::string &routine, const rtx *operands)
{
  std::vector<unsigned> numbers;
  const size_t length = strlen (CP_MODIFIER_NAME), end = routine.find (':');
  for (size_t at = 0; (at = routine.find (CP_MODIFIER_NAME, at)) < end; at += length)
    numbers.push_back (REGNO (operands[routine[at + length] - '0']));
  return numbers;
}

/* No routine moves the stack pointer, so one unwind entry serves them all.  */
void
emit_routines (function *fn)
{
  if (routines.empty ())
    return;
  std::string symbol = "__compactprof.counting." + std::to_string (fn->funcdef_no);
  std::set<std::pair<std::string, std::vector<unsigned>>> emitted;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      rtx operands[MAX_RECOG_OPERANDS];
      if (!NONDEBUG_INSN_P (insn) || asm_noperands (PATTERN (insn)) < 0)
        continue;
      auto routine = routines.find (
          decode_asm_operands (PATTERN (insn), operands, nullptr, nullptr, nullptr, nullptr));
      if (routine == routines.end ()
          || !emitted.emplace (routine->second, naming_registers (routine->second, operands))
                  .second)
        continue;
      if (emitted.size () == 1)
        {
          switch_to_section (function_section (fn->decl), fn->decl);
          fprintf (asm_out_file, "\t.type %s, %%function\n%s:\n\t.cfi_startproc\n", symbol.c_str (),
                   symbol.c_str ());
        }
      output_asm_insn (routine->second.c_str (), operands);
    }
  if (!emitted.empty ())
    fprintf (asm_out_file, "\t.cfi_endproc\n\t.size %s, . - %s\n", symbol.c_str (),
             symbol.c_str ());
  routines.clear ();
}
