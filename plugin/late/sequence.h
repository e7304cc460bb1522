/* One of the architecture's instruction sequences, filled in and wrapped as an asm statement.  */
#ifndef COMPACTPROF_SEQUENCE_H
#define COMPACTPROF_SEQUENCE_H

#include "target/gcc-compat.h"

class sequence
{
public:
  /* Outputs come before inputs.  An operand is <NAME>, <NAME32>, <NAME16> and, without its sigil,
     <NAME_name>.  */
  void output (const std::string &name, const char *constraint, tree value);
  void input (const std::string &name, const char *constraint, tree value);
  void scratch_registers (unsigned count);

  /* An output that says whether the flags meet CONSTRAINT.  */
  tree flag (const char *constraint);

  /* Declares what a call to a stub changes.  */
  void calls_stub ();

  /* Has TEXT put after the function, under the name <routine>, for each choice of REGISTERS.  */
  void define_routine (const std::string &text, const std::vector<std::string> &registers);

  /* TEXT, filled in and in the assembler's dialect.  */
  std::string whole_text (const std::string &text) const;
  gasm *build (const std::string &text);

  std::map<std::string, std::string> names;

private:
  std::string fill (const std::string &text) const;
  void name_operand (const std::string &name);

  vec<tree, va_gc> *outputs = nullptr, *inputs = nullptr, *clobbers = nullptr;
  bool has_flag = false;
  std::string routine;
};

/* Around register allocation and "final".  */
void keep_off_red_zone (function *);
void emit_routines (function *);

#endif
