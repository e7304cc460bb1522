/* Which blocks make up each source line of a unit, by gcov's rules.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LINE_MAP_H
#define TOOL_LINE_MAP_H

#include "gcov/notes.h"

/* A block on a line.  */
struct mark
{
  uint32_t line, file; /* Together they are the sorting key.  */
  uint32_t block;
  /* Functions that start on the same line, as a template's instances do, each count their lines
     for themselves.  This is 1 more than such a function's number, and 0 for all others.  */
  uint32_t instance : 31;
  /* The block ends here, so that its arcs are this line's branches.  */
  uint32_t is_last : 1;
};

typedef struct line_map
{
  GArray *marks; /* By file, line and instance.  */
  /* The numbers of all arcs, with those of each block ordered by where they lead.  */
  uint32_t *ordered_arcs;
} line_map_t;

/* PATHS has an element for each of the notes' files; those with a null one are left out.  */
struct line_map line_map_new (const struct notes *, const char *const *paths);
void line_map_clear (struct line_map *);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (line_map_t, line_map_clear)

/* The end of the marks from FIRST on that are counted together.  */
const struct mark *line_map_next (const struct line_map *, const struct mark *first);

#endif
