/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "trees.h"
#include "model/text-table.h"

/* Found by a place in a tree: the first of the names that it has had, in sorted order.  */
struct place
{
  struct text_key key;
  const char *name;
};

static const char *
first_name (const char *name)
{
  static struct cp_pool pool;
  static struct cp_table places;
  struct place *place = text_table_get (&places, &pool, name_in_tree (name), sizeof *place);
  if (!place->name || strcmp (place->name, name) > 0)
    place->name = (const char *)cp_bytes_copy (&pool, cp_text (name)).data;
  return place->name;
}

bool
tree_add_file (struct cp_profile *profile, const struct gcda *gcda, const char *root,
               const char *place, uint64_t written)
{
  g_autofree char *name
      = g_strconcat (g_str_equal (root, "/") ? "" : root, TREE_ROOT_MARK, place, NULL);
  struct cp_descriptor descriptor = gcda->descriptor;
  /* Renaming now keeps memory from growing with the number of trees.  */
  descriptor.name = cp_text (first_name (name));
  const struct cp_unit *unit
      = profile_add_shapes (profile, &descriptor, (void *)gcda->shapes->data);
  if (!unit)
    return false;
  struct cp_member member = { unit->hash, gcda->summary.stamp };
  const struct cp_module *module
      = cp_profile_add_module (profile, cp_text (IMPORTED_MODULE_PATH),
                               (struct cp_bytes){ (unsigned char *)&member, sizeof member });
  struct cp_run run = { .module_id = module->id,
                        .runs = gcda->summary.runs,
                        .sum_max = gcda->summary.sum_max,
                        .oldest = written,
                        .newest = written };
  gcda_add_counts (gcda, &cp_profile_add_run (profile, &run, 1)->counts, unit->hash);
  return true;
}

struct named_unit
{
  uint64_t hash, zero;
  uint64_t signature;
  const char *name, *new_name;
  struct named_unit *same_file_name;
};

/* Found by a file name.  */
struct namesakes
{
  struct text_key key;
  struct named_unit *first;
};

static const char *
file_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

static bool
ends_with_place (const char *name, const char *place)
{
  return g_str_has_suffix (name, place)
         && (strlen (name) == strlen (place) || name[strlen (name) - strlen (place) - 1] == '/');
}

/* CANDIDATES are the programs' units with the same file name.  */
static const char *
unified_name (const struct named_unit *unit, const struct named_unit *candidates)
{
  const char *own = first_name (unit->name), *match = NULL, *other_build = NULL;
  g_autofree char *path = plain_name (unit->name);
  bool ambiguous = false;
  for (const struct named_unit *next = candidates; next; next = next->same_file_name)
    if (g_str_equal (next->name, path))
      return next->name;
    else if (!ends_with_place (next->name, name_in_tree (own)))
      continue;
    else if (next->signature != unit->signature)
      other_build = next->name;
    else
      ambiguous |= match != NULL, match = next->name;
  if (ambiguous)
    warning ("%s: fits several units, so it is kept apart; name a directory higher up", path);
  else if (!match && other_build)
    warning ("%s: is not the same build as %s, so it is kept apart", path, other_build);
  return match && !ambiguous ? match : own;
}

static const char *
look_up_new_name (const struct cp_descriptor *descriptor, const char *name, void *units)
{
  const struct named_unit *unit = cp_table_find (units, descriptor->hash, 0);
  return unit->new_name ? unit->new_name : name;
}

static bool
has_trees (const struct cp_profile *profile)
{
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    if (module_is_imported (module))
      return true;
  return false;
}

void
unify_tree_names (struct cp_profile **profiles, size_t count)
{
  bool any = false;
  for (size_t i = 0; i < count; i++)
    any |= has_trees (profiles[i]);
  if (!any)
    return;

  struct cp_pool pool = { 0 };
  struct cp_table units = { 0 }, by_file_name = { 0 };
  for (size_t i = 0; i < count; i++)
    CP_FOR_EACH (struct cp_unit, unit, &profiles[i]->units)
      {
        struct named_unit *named = cp_table_get (&units, &pool, unit->hash, 0, sizeof *named);
        if (named->name)
          continue;
        struct cp_descriptor descriptor = unit_descriptor (unit);
        named->name = (const char *)cp_bytes_copy (&pool, descriptor.name).data;
        named->signature = descriptor_signature (&descriptor);
        if (name_in_tree (named->name))
          first_name (named->name);
        else
          {
            struct namesakes *others
                = text_table_get (&by_file_name, &pool, file_name (named->name), sizeof *others);
            named->same_file_name = others->first;
            others->first = named;
          }
      }

  bool renamed = false;
  CP_FOR_EACH (struct named_unit, unit, &units)
    if (name_in_tree (unit->name))
      {
        const struct namesakes *others = text_table_find (&by_file_name, file_name (unit->name));
        unit->new_name = unified_name (unit, others ? others->first : NULL);
        renamed |= !g_str_equal (unit->new_name, unit->name);
      }
  for (size_t i = 0; renamed && i < count; i++)
    if (has_trees (profiles[i]))
      profile_rewrite (&profiles[i], look_up_new_name, &units);
  cp_pool_release (&pool);
}
