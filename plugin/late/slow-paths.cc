/* Unoptimised code makes so many calls that taken jumps decide its speed, and GCC would leave a
   cold block where the usual path must jump over it.
     before          after
     <find>          <find>; jnc 2f; 1:
     ret             ret; 2: <slowly>; jmp 1b  */
#include "slow-paths.h"
#include "sequences.h"

/* Of the function being compiled, by the text of the test.  */
static std::map<std::string, std::string> slow_paths;

void
add_slow_path (const gasm *test, const std::string &slow)
{
  slow_paths[gimple_asm_string (test)] = slow;
}

static void
emit_jump_to (rtx pattern, rtx_code_label *label, rtx_insn *after, location_t place)
{
  JUMP_LABEL (emit_jump_insn_after_setloc (pattern, after, place)) = label;
  LABEL_NUSES (label)++;
}

static void
place_slow_path (rtx_insn *test, const std::string &slow)
{
  location_t place = INSN_LOCATION (test);
  rtx_code_label *away = gen_label_rtx (), *back = gen_label_rtx ();
  rtx branch = gen_rtx_ASM_OPERANDS (
      VOIDmode, CP_JUMP_IF_NOT_FOUND " %l0", "", 0, rtvec_alloc (0), rtvec_alloc (0),
      gen_rtvec (1, gen_rtx_LABEL_REF (Pmode, away)), UNKNOWN_LOCATION);
  MEM_VOLATILE_P (branch) = true;
  emit_label_after (back, test);
  emit_jump_to (branch, away, test, place);

  rtx pattern = copy_insn (PATTERN (test));
  ASM_OPERANDS_TEMPLATE (extract_asm_operands (pattern)) = ggc_strdup (slow.c_str ());
  emit_jump_to (targetm.gen_jump (back), back,
                emit_insn_after_setloc (pattern, emit_label (away), place), place);
  emit_barrier ();
}

void
place_slow_paths (function *)
{
  for (rtx_insn *insn = get_insns (); insn && !slow_paths.empty (); insn = NEXT_INSN (insn))
    if (rtx operands = NONJUMP_INSN_P (insn) ? extract_asm_operands (PATTERN (insn)) : nullptr)
      {
        auto slow = slow_paths.find (ASM_OPERANDS_TEMPLATE (operands));
        if (slow != slow_paths.end ())
          place_slow_path (insn, slow->second);
      }
  slow_paths.clear ();
}
