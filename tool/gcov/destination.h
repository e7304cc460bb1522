/* Where a unit's .gcda file goes, and where its .gcno file is.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_DESTINATION_H
#define TOOL_DESTINATION_H

#include "model/builds.h"

/* How the user moves the files.  All zero leaves them where libgcov would put them.  */
struct placement
{
  const GPtrArray *prefix_maps; /* Of "OLD=NEW".  One that fits overrides a run's GCOV_PREFIX.  */
  const char *output_directory;
  const char *prefix; /* With the next, for runs that had neither variable of their own.  */
  uint64_t prefix_strip;
};

/* Take the last two from this process's environment.  */
void placement_read_environment (struct placement *);

bool placement_moves_files (const struct placement *);

/* A new string: PATH as MAPS, which may be null, move it.  Null if none of them does.  */
char *map_prefix (const GPtrArray *maps, const char *path);

/* A new absolute path, in one spelling for each file, for RUN's unit of that NAME.  Null if the
   name needs a process id that RUN lacks.  PLACEMENT is a struct placement, or null.  */
char *gcda_destination (const char *name, const struct cp_run *run, const void *placement);

/* A new string: the path of a .gcno file for the unit of that NAME whose .gcda file goes to
   DESTINATION.  Null if there is none.  */
char *notes_path (const char *name, const char *destination);

/* The same for BUILD.  */
char *find_notes (const struct build *build);

/* False if PATH is no .gcno file.  */
bool read_notes_stamp (const char *path, uint32_t *stamp);

#endif
