/* A marker stands for one counter update until the optimisers are done.  It is a volatile asm that
   touches no memory, so it runs as often as the update would, and hinders little around it.  */
#ifndef COMPACTPROF_MARKER_H
#define COMPACTPROF_MARKER_H

#include "abi/kinds.h"
#include "target/gcc-compat.h"

enum marker_op
{
  MARK_ADD,  /* counter[index] += amount  */
  MARK_PICK, /* counter[index + value] += amount  */
  MARK_OR,   /* counter[index] |= amount  */
  MARK_TOP,  /* site INDEX sees VALUE, AMOUNT times  */
  MARK_CALL, /* site INDEX calls the address VALUE, AMOUNT times  */
};

struct marker
{
  marker_op op;
  bool atomic;
  bool expects_signals; /* Its unit may leave a loop from a signal handler.  */
  bool for_coverage;    /* Its unit has a .gcno file.  */
  bool keeps_thread;    /* Its unit has promised that no call returns on another thread.  */
  bool numbered;        /* Its function has a first-run counter.  */
  uint64_t unit;
  unsigned function;
  unsigned kind;
  unsigned index;
  /* Both are of marker_type.  VALUE is 0 where OP has none.  */
  tree value;
  tree amount;
};

/* Functions in a unit, and counters of one kind in a function.  */
const unsigned marker_index_limit = 1u << 26;

inline tree
marker_type ()
{
  return uint64_type_node;
}

inline tree
marker_constant (uint64_t value)
{
  return build_int_cstu (marker_type (), value);
}

/* How many counters a MARK_PICK chooses from.  */
inline unsigned
pick_span (unsigned kind)
{
  return kind == CP_INTERVAL ? 4 : 2;
}

gasm *build_marker (const marker &);
bool is_marker (const gimple *);
bool has_markers (function *);
bool read_marker (const gimple *, marker *);

/* Whether STATEMENT is a call that is only an instruction or two, and cannot fail to return.  */
bool is_mere_instruction (const gimple *statement);

/* One entry of an asm statement's operand list.  */
tree asm_operand (const char *constraint, tree value);

#endif
