/* Whose tests a change to a source file can affect.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_IMPACT_H
#define TOOL_IMPACT_H

#include "changed-file.h"
#include "gcov/notes.h"

/* Both ends belong to it.  It is empty if LAST is less than FIRST.  */
struct line_range
{
  uint32_t first, last;
};

enum reach
{
  REACH_LINES,    /* The tests that ran any of the lines.  */
  REACH_UNITS,    /* Those that ran any code of a unit that has the file.  */
  REACH_PROGRAMS, /* Those of any program that has such a unit.  */
  REACH_ALL
};

struct probe
{
  enum reach reach;
  struct line_range lines; /* As the build numbers them.  */
  /* The changed lines that it stands for in messages, if any.  */
  struct line_range shown;
  enum side shown_side;
};

/* Both sides of a changed file, taken apart.  */
typedef struct comparison_of_sides sides_t;

sides_t *sides_new (const struct changed_file *);
void sides_free (sides_t *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sides_t, sides_free)

/* A unit's notes, and which of their files is the changed one.  */
struct file_notes
{
  const struct notes *notes;
  uint32_t file;
};

struct misfits
{
  size_t impossible; /* Code on lines that have none.  */
  size_t unlikely;   /* Functions that start or end on odd lines.  */
};

/* How badly the notes fit one side.  */
struct misfits count_misfits (const sides_t *, enum side, struct file_notes);

/* A new array of struct probe for all the changes.  NOTES, of struct file_notes, were compiled from
   the side BUILT.  If ONLY_LINES, the probes are just the changed lines that have code.  */
GArray *find_probes (const sides_t *, enum side built, const GArray *notes, bool only_lines);

#endif
