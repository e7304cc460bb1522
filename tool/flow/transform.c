/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "transform.h"
#include "gcov/destination.h"
#include "flow.h"
#include <math.h>

uint64_t
whole_weight (long double factor)
{
  return factor == floorl (factor) ? MIN (factor, CP_COUNT_MAX) : 0;
}

static uint64_t
scale_summary (uint64_t count, long double factor)
{
  return count ? CLAMP (roundl (count * factor), 1, CP_COUNT_MAX) : 0;
}

static struct cp_bytes
common_label (const struct cp_profile *profile)
{
  const struct cp_bytes *label = NULL;
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      if (label && cp_bytes_compare (*label, group->run.label) != 0)
        return cp_text (NULL);
      label = &group->run.label;
    }
  return label ? *label : cp_text (NULL);
}

static void
add_summaries (struct cp_profile *to, const struct cp_profile *from, struct cp_bytes label,
               long double factor)
{
  struct cp_profile *summed = profile_new ();
  CP_FOR_EACH (struct cp_group, group, &from->groups)
    {
      struct cp_run run = group->run;
      run.label = label;
      cp_profile_add_run (summed, &run, 1);
    }
  CP_FOR_EACH (struct cp_group, group, &summed->groups)
    {
      group->run.runs = scale_summary (group->run.runs, factor);
      group->run.sum_max = scale_summary (group->run.sum_max, factor);
      cp_profile_add_run (to, &group->run, 1);
    }
  profile_free (summed);
}

void
add_transformed (struct cp_profile *to, const struct cp_profile *from, const struct builds *builds,
                 long double factor, build_editor *edit, void *data)
{
  struct cp_bytes label = common_label (from);
  CP_FOR_EACH (struct cp_unit, unit, &from->units)
    {
      cp_profile_add_unit (to, unit->descriptor);
      cp_profile_add_names (to, unit->hash, unit->names);
    }
  profile_add_memos (to, from);
  CP_FOR_EACH (struct cp_module, module, &from->modules)
    cp_profile_add_module (to, module->path, module->members);
  add_summaries (to, from, label, factor);

  for (guint i = 0; i < builds->all->len; i++)
    {
      const struct build *build = builds->all->pdata[i];
      progress ("working through units", i + 1, builds->all->len);
      if (build->parts->len == 0)
        continue;
      struct cp_pool pool = { 0 };
      struct cp_counts sums = { .pool = &pool };
      build_sum (build, &sums);
      edit (build, &sums, data);
      struct cp_run home = cp_copy_run_key (&pool, &build->home->run);
      home.label = label;
      struct cp_counts *counts = &cp_profile_add_run (to, &home, 1)->counts;
      CP_FOR_EACH (struct cp_function, function, &sums.functions)
        cp_counts_merge_function (
            counts, cp_counts_function (counts, build->home_unit, function->index), function, 1);
      cp_pool_release (&pool);
    }
}

struct notes *
read_notes_if_needed (const struct build *build)
{
  g_autofree char *path = has_flows (build) ? NULL : find_notes (build);
  return path ? notes_read (path, NULL) : NULL;
}

struct scaling
{
  long double factor;
  size_t adjusted, unchecked;
  const char *first_unchecked;
};

static void
scale_build (const struct build *build, struct cp_counts *counts, void *data)
{
  struct scaling *scaling = data;
  struct notes *notes = read_notes_if_needed (build);
  struct cp_descriptor rest = build->descriptor;
  struct cp_function_shape shape;
  for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
    {
      struct cp_function *function = cp_counts_find (counts, rest.hash, i);
      enum flow_result result = has_flows (build)
                                    ? flow_scale (counts, function, &shape, scaling->factor)
                                    : FLOW_MALFORMED;
      if (result == FLOW_MALFORMED)
        result = flow_scale_imported (counts, function, &shape, notes, scaling->factor);
      scaling->adjusted += result == FLOW_ADJUSTED;
      if (result == FLOW_UNCHECKED && scaling->unchecked++ == 0)
        scaling->first_unchecked = build->name;
    }
  if (notes)
    notes_free (notes);
}

/* Runs that wrote to different files are scaled apart.  */
static char *
name_of_file (const char *name, const struct cp_run *run, const void *)
{
  return gcda_destination (name, run, NULL) ?: plain_name (name);
}

size_t
add_scaled (struct cp_profile *to, const struct cp_profile *from, long double factor)
{
  if (whole_weight (factor))
    {
      profile_add (to, from, whole_weight (factor), NULL, NULL);
      return 0;
    }
  struct builds *builds = builds_new (from, &(struct build_namer){ name_of_file, NULL });
  struct scaling scaling = { .factor = factor };
  add_transformed (to, from, builds, factor, scale_build, &scaling);
  if (scaling.unchecked)
    {
      warning ("%s: the rounded counts of %zu function%s, here or in later units, may contradict "
               "one another",
               scaling.first_unchecked, scaling.unchecked, plural (scaling.unchecked));
      note (".gcda files do not describe control flow; keep their .gcno files (-ftest-coverage) "
            "beside them, use whole factors, or compile with -fprofile-correction");
    }
  builds_free (builds);
  return scaling.adjusted;
}
