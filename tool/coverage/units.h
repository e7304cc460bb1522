/* The units of a report: each one's .gcno file, with the build that it belongs to.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_UNITS_H
#define TOOL_UNITS_H

#include "gcov/notes.h"
#include "model/builds.h"

struct source_rules
{
  const GPtrArray *prefix_maps;
  const char *root; /* May be null.  */
  bool with_system_headers;
};

struct unit
{
  const struct build *newest; /* Of its name.  Null if no run had the unit.  */
  char *notes_path;           /* Null if there is no such file.  */

  /* These are set by unit_open.  */
  const struct build *build; /* The one that the notes belong to, if any.  */
  uint64_t compiled;         /* In nanoseconds since 1970.  */
  GError *problem;
  bool is_stale; /* The problem is that the notes are of another build.  */

  /* These last until unit_close.  */
  struct notes *notes;
  const char **paths; /* Interned, for each of the notes' files.  Null for one that is left out.  */
};

/* A new array of struct unit.  */
GArray *units_new (const struct builds *);

/* Add a unit that never ran for each .gcno file below DIRECTORY that UNITS lack.  */
bool units_add_directory (GArray *units, const char *directory, GError **);

/* False if there are no usable notes.  Different units may be opened in parallel.  */
bool unit_open (struct unit *, const struct source_rules *);
void unit_close (struct unit *);

/* Print the units' problems.  Unless they are TOLERATED, and so just warnings, fail on any.  */
bool units_check (const GArray *units, bool tolerated, GError **);

#endif
