/* Which labels reach some lines, or can be affected by a patch.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_REACH_H
#define TOOL_REACH_H

#include "impact.h"
#include "labels.h"

/* An open unit, and which of its files a question is about.  */
struct unit_file
{
  struct unit *unit;
  uint32_t file;
};

struct question
{
  struct probe probe;
  const char *name; /* Of the file, for messages.  Interned.  */
  GArray *units;    /* Of struct unit_file.  */
  label_set *answer;
};

typedef struct inquiry
{
  GArray *units;    /* Those with a file of interest are open.  */
  GPtrArray *paths; /* Of all sources, interned.  */
  const char *root;
  GArray *questions;

  /* Sets of what the questions are about.  */
  struct cp_pool pool;
  struct cp_table idents, signatures;
} inquiry_t;

/* Of UNITS, keep those open that have a file whose name, without its directory, is in the set
   FILE_NAMES.  Those that have been compiled again are no error: they answer by function.  */
struct inquiry *inquiry_new (GArray *units, GHashTable *file_names, const struct source_rules *,
                             bool skips_unusable, GError **);
void inquiry_free (struct inquiry *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (inquiry_t, inquiry_free)

/* NAME is a source's path, or the end of just one.  It is an error if the lines have no code.  */
bool ask_about_lines (struct inquiry *, const char *name, struct line_range, GError **);

/* If ONLY_LINES, changes outside functions are left out, and no change is widened.  */
bool ask_about_patch (struct inquiry *, const struct patch *, bool only_lines, GError **);

/* Whether the answers need this function's counts.  */
bool inquiry_needs (struct inquiry *, uint64_t signature, uint32_t ident);

/* BUILDS are PROFILE's, made again now that those counts have been decoded.  */
void answer_questions (struct inquiry *, const struct cp_profile *profile,
                       const struct builds *builds, const struct labels *);

#endif
