/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "conversion.h"
#include "gcov/destination.h"
#include "input/files.h"
#include "flow/flow.h"
#include "gcov/gcda.h"
#include "commands/options.h"
#include "support/parallel.h"
#include "support/staging.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <unistd.h>

#define MAX_ERRORS 10
#define TYPICAL_SIZE 1000

/* One .gcda file to write.  */
struct target
{
  const struct build *build;
  uint32_t stamp;
  char *staged; /* The replacement, if the file needs one.  */
  bool missing, created;
  size_t adjusted;
  char *problem;
  bool would_lose_counts;
};

struct conversion
{
  enum existing_counts existing;
  bool dry_run;
  struct target *targets;
  size_t count;
  atomic_bool failed;
};

/* Choose among the builds from NEWEST on, and among their stamps.  */
static struct target
choose_target (const struct build *newest, json_object *several_builds)
{
  uint32_t wanted;
  if ((newest->older || newest->stamps->len > 1) && read_notes_stamp (newest, &wanted))
    for (const struct build *build = newest; build; build = build->older)
      for (EACH_ELEMENT (struct stamp, stamp, build->stamps))
        if (stamp->value == wanted)
          {
            if (newest->older)
              report_several_builds (several_builds, newest,
                                     "using the one that matches the .gcno file");
            return (struct target){ .build = build, .stamp = wanted };
          }
  if (newest->older)
    report_several_builds (several_builds, newest, "using the newest");
  const struct stamp *stamps = (void *)newest->stamps->data, *best = stamps;
  for (guint i = 1; i < newest->stamps->len; i++)
    if ((COMPARE (stamps[i].newest, best->newest) ?: COMPARE (stamps[i].value, best->value)) > 0)
      best = &stamps[i];
  return (struct target){ .build = newest, .stamp = best->value };
}

/* Whether OLD has something that NEW does not.  The other kinds follow from these.  */
static bool
exceeds (const struct cp_function *old, const struct cp_function *new)
{
  static const unsigned kinds[] = { CP_ARCS, CP_CONDITIONS, CP_PATHS };
  for (size_t k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      const struct cp_vector *had = cp_function_vector (old, kinds[k]),
                             *has = cp_function_vector (new, kinds[k]);
      for (size_t i = 0; had && i < had->length; i++)
        {
          uint64_t value = cp_vector_value (has, i);
          if (kinds[k] == CP_ARCS ? had->values[i] > value : had->values[i] & ~value)
            return true;
        }
    }
  return false;
}

/* Repair COUNTS, and return whether OLD has counts that they lack.  A repaired function cannot be
   compared: with fewer runs, the repair may have raised another counter.  */
static bool
repair_and_compare (struct target *target, struct cp_counts *counts, const struct cp_counts *old)
{
  struct cp_descriptor rest = target->build->descriptor;
  struct cp_function_shape shape;
  bool lacks = false;
  if (counts->functions.count + old->functions.count == 0)
    return false;
  for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
    {
      struct cp_function *function = cp_counts_find (counts, rest.hash, i);
      if (function && flow_repair (counts, function, &shape) == FLOW_ADJUSTED)
        target->adjusted++;
      else
        lacks |= exceeds (cp_counts_find (old, rest.hash, i), function);
    }
  return lacks;
}

static void
set_system_problem (struct target *target, const char *action)
{
  target->problem = g_strdup_printf ("cannot %s: %s", action, g_strerror (errno));
}

/* Make the new contents of a file that now holds OLD_BYTES.  */
static void
compose (struct target *target, enum existing_counts existing, struct cp_bytes old_bytes,
         GByteArray *contents)
{
  const struct build *build = target->build;
  struct cp_pool pool = { 0 };
  struct cp_counts counts = { .pool = &pool }, old_counts = { .pool = &pool };
  struct gcda_summary summary = { target->stamp, build->runs, build->sum_max };
  build_sum (build, &counts);

  g_auto (gcda_t) old = { 0 };
  const char *problem
      = old_bytes.size && existing != EXISTING_REPLACE ? gcda_parse (&old, old_bytes) : NULL;
  bool lacks = false;
  if (old.shapes && !problem && gcda_has_shape (&old, &build->descriptor))
    {
      gcda_add_counts (&old, existing == EXISTING_ADD ? &counts : &old_counts,
                       build->descriptor.hash);
      if (existing == EXISTING_ADD)
        {
          summary.runs += old.summary.runs;
          summary.sum_max += old.summary.sum_max;
        }
      lacks = old.summary.runs > summary.runs;
    }
  target->would_lose_counts = repair_and_compare (target, &counts, &old_counts) || lacks;
  if (problem)
    target->problem = g_strdup_printf ("%s; '--force' replaces it", problem);
  else if (target->would_lose_counts)
    target->problem = g_strdup ("holds counts that the inputs lack");
  else
    gcda_write (contents, &build->descriptor, summary, &counts);
  cp_pool_release (&pool);
}

static void
write_target (struct conversion *conversion, struct target *target, struct cp_bytes old)
{
  const char *path = target->build->name;
  g_autoptr (GByteArray) contents = g_byte_array_sized_new (TYPICAL_SIZE);
  compose (target, conversion->existing, old, contents);
  if (target->problem || conversion->dry_run || conversion->failed)
    return;
  /* An equal file only needs to look as new as the profile.  */
  if (cp_bytes_compare (old, buffer_bytes (contents)) == 0
      && utimensat (AT_FDCWD, path, NULL, 0) == 0)
    return;
  target->created = target->missing && create_file (path, contents->data, contents->len);
  if (!target->created
      && !(target->staged = stage_file (path, contents->data, contents->len, false)))
    set_system_problem (target, "write");
}

static void
stage_if_present (size_t index, void *data)
{
  struct conversion *conversion = data;
  struct target *target = &conversion->targets[index];
  const char *path = target->build->name;
  if (staging_interrupted ())
    return;
  g_autoptr (GByteArray) old = g_byte_array_new ();
  struct stat status;
  if (!g_str_has_suffix (path, GCDA_SUFFIX))
    target->problem = g_strdup ("will not be written, since its name does not end in " GCDA_SUFFIX);
  else if (read_file (path, old, &status)
           || (errno == EACCES && conversion->existing == EXISTING_REPLACE))
    write_target (conversion, target, buffer_bytes (old));
  else if (!(target->missing = errno == ENOENT))
    set_system_problem (target, "read");
  if (target->problem)
    conversion->failed = true;
}

static void
create_if_missing (size_t index, void *data)
{
  struct conversion *conversion = data;
  struct target *target = &conversion->targets[index];
  if (target->missing && !conversion->failed && !staging_interrupted ())
    write_target (conversion, target, cp_text (NULL));
  if (target->problem)
    conversion->failed = true;
}

static void
commit_target (size_t index, void *data)
{
  struct target *target = &((struct conversion *)data)->targets[index];
  if (target->staged && rename (target->staged, target->build->name) != 0)
    set_system_problem (target, "replace");
  else
    g_clear_pointer (&target->staged, g_free);
}

static int
report_problems (const struct conversion *conversion, bool committed)
{
  size_t problems = 0, refusals = 0;
  for (const struct target *target = conversion->targets;
       target < conversion->targets + conversion->count; target++)
    {
      if (target->problem && ++problems <= MAX_ERRORS)
        report_error ("%s: %s", target->build->name, target->problem);
      refusals += target->would_lose_counts;
    }
  if (problems == 0)
    return STATUS_OK;
  if (problems > MAX_ERRORS)
    note ("and so on for %zu more files", problems - MAX_ERRORS);
  if (refusals > 0)
    note ("nothing was written; use '--add' to add the inputs to those counts, or '--force' to "
          "replace them");
  else if (committed)
    note ("the other files were written");
  else
    note ("nothing was written; '--output-dir' and '--prefix-map' choose another place");
  return refusals == problems ? STATUS_WOULD_LOSE_COUNTS : STATUS_FAILED;
}

/* Until the last step, which only renames, everything can be undone.  */
static int
write_targets (struct conversion *conversion)
{
  staging_begin ();
  parallel_for ("checking .gcda files", conversion->count, stage_if_present, conversion);
  parallel_for ("creating .gcda files", conversion->count, create_if_missing, conversion);
  bool committed = !conversion->failed && !staging_interrupted ();
  if (committed)
    parallel_for ("renaming .gcda files", conversion->count, commit_target, conversion);
  for (size_t i = 0; i < conversion->count; i++)
    if (conversion->targets[i].staged)
      unlink (conversion->targets[i].staged);
    else if (conversion->targets[i].created && !committed)
      unlink (conversion->targets[i].build->name);
  staging_end ();
  return report_problems (conversion, committed);
}

static void
print_summary (const struct conversion *conversion, const struct cp_profile *profile,
               json_object *report, FILE *stream)
{
  struct run_summary summary = summarise_runs (profile);
  size_t adjusted = 0;
  for (size_t i = 0; i < conversion->count; i++)
    adjusted += conversion->targets[i].adjusted;
  if (options.json)
    {
      report_flag (report, "dry_run", conversion->dry_run);
      report_sources (report);
      report_runs (report, summary);
      report_count (report, "adjusted_functions", adjusted);
      json_object *files = report_list (report, "files");
      for (size_t i = 0; i < conversion->count; i++)
        json_object_array_add (files, report_string (conversion->targets[i].build->name));
      print_json (report);
    }
  else if (!options.quiet)
    {
      g_autofree char *runs = describe_runs (summary), *repairs = describe_adjusted (adjusted);
      /* A merged copy beside its sources would otherwise count again unnoticed.  */
      g_autofree char *profiles
          = sources.profiles > 1 ? g_strdup_printf ("%zu profiles with ", sources.profiles) : NULL;
      fprintf (stream, "%s %zu .gcda file%s from %s%s%s\n",
               conversion->dry_run ? "would write" : "wrote", conversion->count,
               plural (conversion->count), profiles ?: "", runs, repairs);
    }
}

int
convert_profile (const struct cp_profile *profile, enum existing_counts existing, bool dry_run,
                 FILE *summary)
{
  struct placement placement = { options.prefix_maps, options.output_directory, NULL, 0 };
  placement_read_environment (&placement);
  struct builds *builds
      = builds_new (profile, &(struct build_namer){ gcda_destination, &placement });
  g_autoptr (json_object) report = json_object_new_object ();
  json_object *several_builds = report_list (report, "several_builds");
  g_autofree struct target *targets = g_new (struct target, builds->newest->len);
  struct conversion conversion = { existing, dry_run, targets, 0, false };
  for (EACH (struct build, newest, builds->newest))
    targets[conversion.count++] = choose_target (newest, several_builds);

  int status = write_targets (&conversion);
  if (status == STATUS_OK)
    print_summary (&conversion, profile, report, summary);
  for (size_t i = 0; i < conversion.count; i++)
    {
      g_free (targets[i].staged);
      g_free (targets[i].problem);
    }
  builds_free (builds);
  return status;
}
