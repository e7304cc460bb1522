/* A profile seen by unit rather than by run.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_BUILDS_H
#define TOOL_BUILDS_H

#include "model.h"
#include "report.h"

struct stamp
{
  uint32_t value;
  uint64_t newest; /* The time of the last run that had it.  */
};

/* A function's counts in one group.  */
struct part
{
  const struct cp_group *group;
  const struct cp_function *function;
};

/* One build of a unit, with all its runs.  Recompiling without a change gives the same build with
   another stamp.  */
struct build
{
  uint64_t signature, name_hash;
  char *name;
  struct cp_descriptor descriptor;
  uint64_t runs, sum_max, newest;
  GArray *stamps;              /* Of struct stamp.  */
  GArray *parts;               /* Of struct part.  */
  const struct cp_group *home; /* The first group that has it, if any.  */
  uint64_t home_unit;          /* Its hash there.  */
  struct build *older;         /* The next build of the same name.  */
};

struct builds
{
  struct cp_pool pool;
  struct cp_table table; /* Of struct build.  */
  GPtrArray *all;        /* By name, then newest first.  */
  GPtrArray *newest;     /* The first of each name.  */
};

struct build_namer
{
  /* Gives a new string to group units by, or null to leave the unit out.  It may use only the
     fields of RUN that run_place_hash covers.  */
  char *(*name) (const char *name, const struct cp_run *run, const void *data);
  const void *data;
};

/* Equal for runs that put a unit's .gcda file in the same place.  */
uint64_t run_place_hash (const struct cp_run *);

/* The result points into PROFILE.  Without a NAMER, units go by their plain names.  */
struct builds *builds_new (const struct cp_profile *profile, const struct build_namer *namer);
void builds_free (struct builds *);

/* The build in BUILDS with the name and signature of LIKE, or null.  */
static inline struct build *
builds_find (const struct builds *builds, const struct build *like)
{
  return cp_table_find (&builds->table, like->signature, like->name_hash);
}

bool build_has_stamp (const struct build *, uint32_t stamp);

/* Add all the build's counts to COUNTS, under its descriptor's hash.  */
void build_sum (const struct build *, struct cp_counts *counts);

/* Warn that the builds from NEWEST on share a name, and add them to LIST.  OUTCOME says what
   becomes of them.    */
void report_several_builds (json_object *list, const struct build *newest, const char *outcome);

/* The same for every name that has several, as the list "several_builds".  */
void report_all_several_builds (json_object *report, const struct builds *, const char *outcome);

#endif
