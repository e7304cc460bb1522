/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "labels.h"
#include "sorting.h"

static const char *
label_text (const struct cp_group *group)
{
  return group->run.label.size ? (const char *)group->run.label.data : "";
}

static int
alphabetically (const void *left, const void *right)
{
  return strcmp (*(char *const *)left, *(char *const *)right);
}

struct labels *
labels_new (const struct cp_profile *profile)
{
  struct labels *labels = g_new (struct labels, 1);
  labels->names = g_ptr_array_new ();
  labels->numbers = g_hash_table_new (g_str_hash, g_str_equal);
  g_ptr_array_add (labels->names, "");
  g_hash_table_add (labels->numbers, "");
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (g_hash_table_add (labels->numbers, (char *)label_text (group)))
      g_ptr_array_add (labels->names, (char *)label_text (group));
  g_ptr_array_sort (labels->names, alphabetically);
  for (guint i = 0; i < labels->names->len; i++)
    g_hash_table_insert (labels->numbers, labels->names->pdata[i], GUINT_TO_POINTER (i));
  return labels;
}

void
labels_free (struct labels *labels)
{
  g_ptr_array_unref (labels->names);
  g_hash_table_unref (labels->numbers);
  g_free (labels);
}

uint32_t
label_of_group (const struct labels *labels, const struct cp_group *group)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (labels->numbers, label_text (group)));
}

GArray *
parts_by_label (const struct labels *labels, const struct build *build)
{
  GArray *parts
      = g_array_sized_new (false, false, sizeof (struct labelled_part), build->parts->len);
  const struct cp_group *group = NULL;
  struct labelled_part labelled = { 0 };
  for (EACH_ELEMENT (struct part, part, build->parts))
    {
      if (part->group != group)
        labelled.label = label_of_group (labels, group = part->group);
      labelled.function = part->function;
      g_array_append_val (parts, labelled);
    }
  sort_by_key (parts);
  return parts;
}

static void
append_member (GArray **members, uint32_t label)
{
  if (!*members)
    *members = g_array_new (false, false, sizeof label);
  if ((*members)->len == 0 || g_array_index (*members, uint32_t, (*members)->len - 1) != label)
    g_array_append_val (*members, label);
}

/* Each part is solved as it is.  A repair could only take blocks away from a label.  */
static void
add_build (GPtrArray *sets, const struct labels *labels, const struct unit *unit,
           const struct build *build, bool *is_current)
{
  bool is_exact = build == unit->build;
  g_autoptr (GArray) parts = parts_by_label (labels, build);
  g_autofree struct cp_function_shape *shapes = descriptor_shapes (&build->descriptor);
  g_autofree GArray **members = g_new0 (GArray *, sets->len);
  g_auto (block_counts_t) counts = block_counts_new (unit->notes);
  for (EACH_ELEMENT (struct labelled_part, part, parts))
    {
      const struct notes_function *function
          = notes_find (unit->notes, shapes[part->function->index].ident);
      is_current[part->label] |= is_exact;
      if (!function || is_current[part->label] != is_exact)
        continue;
      if (is_exact)
        block_counts_solve (&counts, function, cp_function_vector (part->function, CP_ARCS));
      for (uint32_t i = function->first_block; i < function->first_block + function->block_count;
           i++)
        if (!is_exact || counts.blocks[i] != 0)
          append_member (&members[i], part->label);
    }

  g_autoptr (GHashTable) distinct
      = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (guint i = 0; i < sets->len; i++)
    if (members[i])
      {
        size_t size = members[i]->len * sizeof (uint32_t);
        g_autoptr (GBytes) set = g_bytes_new_take (g_array_free (members[i], false), size);
        label_set *known = g_hash_table_lookup (distinct, set);
        if (!known)
          g_hash_table_add (distinct, known = g_bytes_ref (set));
        label_set_add ((label_set **)&sets->pdata[i], known);
      }
}

GPtrArray *
labels_of_blocks (const struct labels *labels, const struct unit *unit, bool with_other_builds)
{
  GPtrArray *sets = g_ptr_array_new_with_free_func ((GDestroyNotify)g_bytes_unref);
  g_ptr_array_set_size (sets, unit->notes->block_count);
  g_autofree bool *is_current = g_new0 (bool, labels->names->len);
  if (unit->build)
    add_build (sets, labels, unit, unit->build, is_current);
  for (const struct build *build = unit->newest; with_other_builds && build; build = build->older)
    if (build != unit->build)
      add_build (sets, labels, unit, build, is_current);
  return sets;
}
