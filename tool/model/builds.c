/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "builds.h"
#include "gcc-version.h"
#include <inttypes.h>

/* A unit in one place.  */
struct placed_unit
{
  uint64_t unit_hash, place_hash;
  bool known;
  struct build *build;
};

/* The runs of one module in one place, whatever their labels.  */
struct module_runs
{
  uint64_t module_id, place_hash;
  uint64_t runs, sum_max, newest;
  const struct cp_group *first;
};

struct collector
{
  const struct cp_profile *profile;
  const struct build_namer *namer;
  struct builds *builds;
  struct cp_pool scratch;
  struct cp_table placed_units, module_runs;
};

static struct build *
build_named (struct builds *builds, const struct cp_descriptor *descriptor, const char *name)
{
  struct build *build
      = cp_table_get (&builds->table, &builds->pool, descriptor_signature (descriptor),
                      string_hash (name), sizeof *build);
  if (!build->name)
    {
      build->name = g_strdup (name);
      build->descriptor = *descriptor;
      build->stamps = g_array_new (false, false, sizeof (struct stamp));
      build->parts = g_array_new (false, false, sizeof (struct part));
      g_ptr_array_add (builds->all, build);
    }
  else if (cp_reader_left (&descriptor->flows) > cp_reader_left (&build->descriptor.flows))
    build->descriptor = *descriptor;
  return build;
}

uint64_t
run_place_hash (const struct cp_run *run)
{
  const uint64_t parts[] = { cp_hash (run->variables.data, run->variables.size),
                             cp_hash (run->prefix.data, run->prefix.size), run->prefix_strip,
                             cp_hash (run->directory.data, run->directory.size) };
  return cp_hash (parts, sizeof parts);
}

static uint64_t
place_hash (const struct collector *collector, const struct cp_run *run)
{
  return collector->namer ? run_place_hash (run) : 0;
}

static struct build *
place_unit (struct collector *collector, uint64_t unit_hash, const struct cp_run *run)
{
  struct placed_unit *placed
      = cp_table_get (&collector->placed_units, &collector->scratch, unit_hash,
                      place_hash (collector, run), sizeof *placed);
  if (!placed->known)
    {
      struct cp_descriptor descriptor = unit_descriptor (find_unit (collector->profile, unit_hash));
      g_autofree char *stored = bytes_to_string (descriptor.name);
      g_autofree char *name = collector->namer
                                  ? collector->namer->name (stored, run, collector->namer->data)
                                  : plain_name (stored);
      placed->build = name ? build_named (collector->builds, &descriptor, name) : NULL;
      placed->known = true;
    }
  return placed->build;
}

static void
add_stamp (struct build *build, struct stamp stamp)
{
  for (EACH_ELEMENT (struct stamp, known, build->stamps))
    if (known->value == stamp.value)
      {
        known->newest = MAX (known->newest, stamp.newest);
        return;
      }
  g_array_append_val (build->stamps, stamp);
}

static void
add_module_runs (struct collector *collector, const struct module_runs *runs)
{
  const struct cp_module *module = find_module (collector->profile, runs->module_id);
  const struct cp_run *run = runs->first ? &runs->first->run : &(struct cp_run){ 0 };
  for (size_t i = 0; i < cp_module_size (module); i++)
    {
      struct cp_member member = cp_module_member (module, i);
      struct build *build = place_unit (collector, member.unit_hash, run);
      if (!build)
        continue;
      build->runs = cp_saturating_add (build->runs, runs->runs);
      build->sum_max = cp_saturating_add (build->sum_max, runs->sum_max);
      build->newest = MAX (build->newest, runs->newest);
      if (!build->home)
        {
          build->home = runs->first;
          build->home_unit = member.unit_hash;
        }
      add_stamp (build, (struct stamp){ member.stamp, runs->newest });
    }
}

static void
add_group (struct collector *collector, const struct cp_group *group)
{
  const struct cp_run *run = &group->run;
  struct module_runs *runs
      = cp_table_get (&collector->module_runs, &collector->scratch, run->module_id,
                      place_hash (collector, run), sizeof *runs);
  runs->runs = cp_saturating_add (runs->runs, run->runs);
  runs->sum_max = cp_saturating_add (runs->sum_max, run->sum_max);
  runs->newest = MAX (runs->newest, run->newest);
  if (!runs->first)
    runs->first = group;
  CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
    {
      struct build *build
          = function->vectors ? place_unit (collector, function->unit_hash, run) : NULL;
      if (build)
        g_array_append_vals (build->parts, &(struct part){ group, function }, 1);
    }
}

static int
by_name_then_newest (const void *left, const void *right)
{
  const struct build *a = *(struct build *const *)left, *b = *(struct build *const *)right;
  return strcmp (a->name, b->name) ?: COMPARE (b->newest, a->newest) ?: COMPARE (a->signature, b->signature);
}

struct builds *
builds_new (const struct cp_profile *profile, const struct build_namer *namer)
{
  struct builds *builds = g_new0 (struct builds, 1);
  builds->all = g_ptr_array_new ();
  builds->newest = g_ptr_array_new ();
  struct collector collector = { profile, namer, builds, { 0 }, { 0 }, { 0 } };
  struct cp_table modules_that_ran = { 0 };

  /* Sorted, so that the result does not depend on the order of the inputs.  */
  for (void **group = cp_table_sorted (&profile->groups, &collector.scratch); *group; group++)
    add_group (&collector, *group);
  for (void **next = cp_table_sorted (&collector.module_runs, &collector.scratch); *next; next++)
    {
      const struct module_runs *runs = *next;
      add_module_runs (&collector, runs);
      cp_table_get (&modules_that_ran, &collector.scratch, runs->module_id, 0, KEY_ONLY);
    }
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    if (!cp_table_find (&modules_that_ran, module->id, 0))
      add_module_runs (&collector, &(struct module_runs){ .module_id = module->id });
  cp_pool_release (&collector.scratch);

  g_ptr_array_sort (builds->all, by_name_then_newest);
  struct build *previous = NULL;
  for (EACH (struct build, build, builds->all))
    {
      if (previous && previous->name_hash == build->name_hash)
        previous->older = build;
      else
        g_ptr_array_add (builds->newest, build);
      previous = build;
    }
  return builds;
}

void
builds_free (struct builds *builds)
{
  for (EACH (struct build, build, builds->all))
    {
      g_free (build->name);
      g_array_unref (build->stamps);
      g_array_unref (build->parts);
    }
  g_ptr_array_unref (builds->all);
  g_ptr_array_unref (builds->newest);
  cp_pool_release (&builds->pool);
  g_free (builds);
}

bool
build_has_stamp (const struct build *build, uint32_t stamp)
{
  for (EACH_ELEMENT (struct stamp, known, build->stamps))
    if (known->value == stamp)
      return true;
  return false;
}

void
build_sum (const struct build *build, struct cp_counts *counts)
{
  for (EACH_ELEMENT (struct part, part, build->parts))
    cp_counts_merge_function (
        counts, cp_counts_function (counts, build->descriptor.hash, part->function->index),
        part->function, 1);
}

void
report_several_builds (json_object *list, const struct build *newest, const char *outcome)
{
  json_object *row = report_row (list);
  report_text (row, "unit", newest->name);
  json_object *entries = report_list (row, "builds");
  g_autoptr (GString) text = g_string_new (NULL);
  for (const struct build *build = newest; build; build = build->older)
    {
      g_autofree char *version = gcc_version_name (build->descriptor.version);
      json_object *entry = report_row (entries);
      report_text (entry, "gcc", version);
      report_count (entry, "runs", build->runs);
      g_string_append_printf (text, "%s%" PRIu64 " run%s with GCC %s", text->len ? ", " : "",
                              build->runs, plural (build->runs), version);
    }
  if (may_warn_of_row (list))
    warning ("%s: %zu different builds (newest first: %s); %s", newest->name,
             json_object_array_length (entries), text->str, outcome);
}

void
report_all_several_builds (json_object *report, const struct builds *builds, const char *outcome)
{
  json_object *list = report_list (report, "several_builds");
  for (EACH (struct build, build, builds->newest))
    if (build->older)
      report_several_builds (list, build, outcome);
}
