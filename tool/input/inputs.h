/* Loading what the user names: profiles, directories, .gcda files and binaries.  An input that
   cannot be used ends the program.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_INPUTS_H
#define TOOL_INPUTS_H

#include "model/model.h"

/* What a directory stands for.  */
enum directory_use
{
  PROFILES_ELSE_GCDA, /* Where there are profiles, the .gcda files were made from them.  */
  PROFILES_ONLY,
  GCDA_ONLY
};

/* Set the first part and zero the rest.  */
struct loader
{
  enum directory_use directory_use;
  const GPtrArray *labels; /* Null for those of --label.  */
  bool keep_labels;

  struct cp_profile *profile;
  GHashTable *seen_files;
  GHashTable *module_files; /* The first file that had a run of each module.  */
  GByteArray *buffer;
  const char *path; /* Being read.  */
  uint64_t weight, selected_runs, damage;
};

/* A file that was loaded before is passed over, unless loader_forget_files came between.  */
void loader_add (struct loader *, const char *path, uint64_t weight);
void loader_forget_files (struct loader *);

/* Returns a profile in which every count fits its unit, and leaves the loader ready for another. */
struct cp_profile *loader_take (struct loader *);

/* Fails if labels were asked for and no run so far had one.  */
void loader_check_selection (const struct loader *);

/* All of the above for COUNT inputs, of which there is at least one.  */
struct cp_profile *load_paths (struct loader, char *const *paths, size_t count);

/* The same for the command's arguments, with the trees' names unified.  */
struct cp_profile *load_arguments (struct loader);

#endif
