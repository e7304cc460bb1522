/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "comparison.h"
#include "gcov/gcda.h"
#include "loading.h"
#include "inspection.h"
#include "input/trees.h"

static void
report_different_build (json_object *list, const struct build *a, const struct build *b)
{
  g_autofree char *first = gcc_version_name (a->descriptor.version),
                  *second = gcc_version_name (b->descriptor.version);
  json_object *row = report_row (list);
  report_text (row, "unit", a->name);
  report_text (row, "gcc_a", first);
  report_text (row, "gcc_b", second);
  if (may_warn_of_row (list))
    warning ("%s: the profiles have different builds (GCC %s and GCC %s), which count as having "
             "nothing in common",
             a->name, first, second);
}

static void
report_differences (json_object *report, const struct builds *first, const struct builds *second)
{
  json_object *different = report_list (report, "different_builds");
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  for (EACH (struct build, build, second->newest))
    g_hash_table_insert (by_name, build->name, build);
  size_t common = 0;
  for (EACH (struct build, build, first->newest))
    {
      const struct build *other = g_hash_table_lookup (by_name, build->name);
      common += other != NULL;
      if (other && (build->signature != other->signature || !build->older != !other->older))
        report_different_build (different, build, other);
    }
  report_count (report, "common_units", common);
  if (common == 0)
    warning ("%s and %s have no unit in common", (char *)options.arguments->pdata[0],
             (char *)options.arguments->pdata[1]);
}

struct comparison
compare_arguments (json_object *report, const bool names_of[2])
{
  struct comparison comparison;
  for (size_t side = 0; side < 2; side++)
    {
      struct loader loader
          = { .keep_labels = side == 0 && options.output,
              .labels = side && options.second_labels->len ? options.second_labels : NULL };
      comparison.profiles[side] = load_paths (loader, (char **)&options.arguments->pdata[side], 1);
    }
  unify_tree_names (comparison.profiles, 2);
  for (size_t side = 0; side < 2; side++)
    {
      keep_modules_in_scope (comparison.profiles[side]);
      if (names_of[side] || scope.files->len > 0)
        load_names (comparison.profiles[side]);
      keep_files_in_scope (comparison.profiles[side], false);
      comparison.sums[side] = sums_new (comparison.profiles[side]);
    }
  report_differences (report, comparison.sums[0]->builds, comparison.sums[1]->builds);
  return comparison;
}

void
comparison_clear (struct comparison *comparison)
{
  for (size_t side = 0; side < 2; side++)
    {
      sums_free (comparison->sums[side]);
      profile_free (comparison->profiles[side]);
    }
}

const struct cp_function *
counterpart (const struct sums *sums, const struct build *build, uint32_t index)
{
  const struct build *own = builds_find (sums->builds, build);
  return own ? cp_counts_find (&sums->counts, own->descriptor.hash, index) : NULL;
}
