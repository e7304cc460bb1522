/* The .gcno files of GCC 11 and later: each function's flow graph, and the lines of its blocks.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_NOTES_H
#define TOOL_NOTES_H

#include "model/model.h"

#define NOTES_SUFFIX ".gcno"

/* Blocks and arcs are numbered through the whole unit.  Each function starts with these two.  */
enum
{
  ENTRY_BLOCK,
  EXIT_BLOCK
};

enum arc_flag
{
  ARC_DERIVED = 1, /* It has no counter.  */
  ARC_FAKE = 2,    /* A call that does not return, or setjmp returning again.  */
  ARC_FALLS_THROUGH = 4
};

struct notes_arc
{
  uint32_t from, to, flags;
};

struct notes_block
{
  uint32_t first_arc, arc_count; /* Those that leave it.  */
  /* If it starts a decision: how many terms that has, and its position in the function.  */
  uint32_t terms, decision;
};

/* BLOCK has code from this line.  Line 0 says that the block's next lines are in FILE.  */
struct notes_place
{
  uint32_t block, file, line;
};

struct notes_function
{
  const char *symbol;
  uint32_t ident, line_checksum, cfg_checksum;
  uint32_t file, first_line, last_line;
  bool artificial; /* The compiler made it up.  */
  uint32_t first_block, block_count;
  uint32_t first_arc, arc_count, counter_count; /* Counters are in the order of their arcs.  */
  uint32_t first_place, place_count;
};

typedef struct notes
{
  GBytes *bytes; /* Strings point into them.  */
  uint32_t stamp;
  const char *directory; /* Where the compiler ran.  */
  GPtrArray *files;      /* Source names as the compiler saw them.  */
  GArray *functions;     /* Of struct notes_function.  */
  GHashTable *by_ident;
  struct notes_block *blocks;
  struct notes_arc *arcs;
  struct notes_place *places;
  uint32_t block_count, arc_count, place_count;
} notes_t;

/* PATH is only for the error.  Every number in the result is within its array.  */
struct notes *notes_parse (GBytes *, const char *path, GError **);
struct notes *notes_read (const char *path, GError **);
void notes_free (struct notes *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (notes_t, notes_free)

/* The function with this ident, or null.  */
const struct notes_function *notes_find (const struct notes *, uint32_t ident);

/* Whether SHAPE's counters were made for FUNCTION, which may be null.  */
bool notes_function_fits (const struct notes_function *function, const struct cp_function_shape *);

#endif
