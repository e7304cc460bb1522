/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "unit-coverage.h"
#include "flow/flow.h"
#include "line-count.h"

struct counter
{
  const struct unit *unit;
  const struct line_map *map;
  const struct cp_function_shape *shapes; /* Of the unit's build.  */
  const GPtrArray *block_labels;          /* May be null.  */
  bool omits_zeros;

  struct block_counts counts;
  const struct cp_vector **conditions; /* For each block, those of its function.  */
  GPtrArray *files;
};

static struct file_coverage *
file_numbered (struct counter *counter, uint32_t number)
{
  struct file_coverage **file = (struct file_coverage **)&counter->files->pdata[number];
  if (!*file)
    {
      *file = file_coverage_new (counter->unit->paths[number]);
      (*file)->compiled = counter->unit->compiled;
    }
  return *file;
}

/* Repair COUNTS as a conversion does, and return how many functions needed it.  */
static size_t
solve_functions (struct counter *counter, struct cp_counts *counts)
{
  size_t adjusted = 0;
  CP_FOR_EACH (struct cp_function, counted, &counts->functions)
    {
      const struct cp_function_shape *shape = &counter->shapes[counted->index];
      const struct notes_function *function = notes_find (counter->unit->notes, shape->ident);
      adjusted += flow_repair (counts, counted, shape) == FLOW_ADJUSTED;
      block_counts_solve (&counter->counts, function, cp_function_vector (counted, CP_ARCS));
      const struct cp_vector *conditions = cp_function_vector (counted, CP_CONDITIONS);
      for (uint32_t i = 0; conditions && i < function->block_count; i++)
        counter->conditions[function->first_block + i] = conditions;
    }
  return adjusted;
}

/* A block that ends in a call has a fake arc, for when that does not return.  Of its other arcs,
   those that do not fall through lead to handlers.  */
static void
add_branches (struct counter *counter, const struct mark *mark, uint32_t *position)
{
  const struct notes *notes = counter->unit->notes;
  const struct notes_block *block = &notes->blocks[mark->block];
  uint32_t fakes = 0;
  for (uint32_t i = 0; i < block->arc_count; i++)
    fakes += (notes->arcs[block->first_arc + i].flags & ARC_FAKE) != 0;
  for (uint32_t i = 0; block->arc_count - fakes > 1 && i < block->arc_count; i++)
    {
      uint32_t arc = counter->map->ordered_arcs[block->first_arc + i],
               flags = notes->arcs[arc].flags;
      if (flags & ARC_FAKE)
        continue;
      struct branch_record branch = { (*position)++, mark->line, MAX (counter->counts.arcs[arc], 0),
                                      fakes > 0 && !(flags & ARC_FALLS_THROUGH) };
      if (branch.count > 0 || !counter->omits_zeros)
        g_array_append_val (file_numbered (counter, mark->file)->branches, branch);
    }
}

static void
add_decision (struct counter *counter, const struct mark *mark, uint32_t *position)
{
  const struct notes_block *block = &counter->unit->notes->blocks[mark->block];
  if (block->terms == 0 || counter->omits_zeros)
    return;
  const struct cp_vector *outcomes = counter->conditions[mark->block];
  uint64_t all = UINT64_MAX >> (64 - block->terms);
  struct decision_record decision
      = { block->terms, (*position)++, mark->line,
          cp_vector_value (outcomes, 2 * (size_t)block->decision) & all,
          cp_vector_value (outcomes, 2 * (size_t)block->decision + 1) & all };
  g_array_append_val (file_numbered (counter, mark->file)->decisions, decision);
}

static void
add_lines (struct counter *counter)
{
  g_autoptr (line_counter_t) lines = line_counter_new (counter->map, &counter->counts);
  const struct mark *first = (void *)counter->map->marks->data, *end;
  for (size_t left = counter->map->marks->len; left > 0; left -= end - first, first = end)
    {
      end = line_map_next (counter->map, first);
      struct line_record line = { first->line, count_line (lines, first, end), NULL };
      uint32_t branches = 0, decisions = 0;
      for (const struct mark *mark = first; mark < end; mark++)
        {
          if (counter->block_labels)
            label_set_add (&line.labels, counter->block_labels->pdata[mark->block]);
          if (!mark->is_last)
            continue;
          add_branches (counter, mark, &branches);
          add_decision (counter, mark, &decisions);
        }
      if (line.count > 0 || !counter->omits_zeros)
        g_array_append_val (file_numbered (counter, first->file)->lines, line);
    }
}

static void
add_functions (struct counter *counter)
{
  for (EACH_ELEMENT (struct notes_function, function, counter->unit->notes->functions))
    {
      int64_t count = counter->counts.blocks[function->first_block + ENTRY_BLOCK];
      if (function->artificial || !counter->unit->paths[function->file]
          || (count <= 0 && counter->omits_zeros))
        continue;
      struct function_record record = { function->first_line, function->last_line, MAX (count, 0),
                                        g_strdup (function->symbol) };
      g_array_append_val (file_numbered (counter, function->file)->functions, record);
    }
}

/* COUNTER has its first part set.  */
static GPtrArray *
count_files (struct counter counter, struct cp_counts *counts, size_t *adjusted)
{
  const struct notes *notes = counter.unit->notes;
  counter.counts = block_counts_new (notes);
  counter.conditions = g_new0 (const struct cp_vector *, notes->block_count);
  counter.files = g_ptr_array_new_with_free_func (file_coverage_free);
  g_ptr_array_set_size (counter.files, notes->files->len);
  *adjusted += solve_functions (&counter, counts);
  add_lines (&counter);
  add_functions (&counter);
  block_counts_clear (&counter.counts);
  g_free (counter.conditions);
  return counter.files;
}

static void
add_counts_by_label (struct counter counter, const struct labels *labels, GPtrArray *files)
{
  g_autoptr (GArray) parts = parts_by_label (labels, counter.unit->build);
  const struct labelled_part *all = (void *)parts->data;
  counter.omits_zeros = true;
  for (guint next = 0; next < parts->len;)
    {
      struct cp_pool pool = { 0 };
      struct cp_counts counts = { .pool = &pool };
      uint32_t label = all[next].label;
      for (; next < parts->len && all[next].label == label; next++)
        cp_counts_merge_function (&counts,
                                  cp_counts_function (&counts, 0, all[next].function->index),
                                  all[next].function, 1);
      g_autoptr (GPtrArray) own = count_files (counter, &counts, &(size_t){ 0 });
      cp_pool_release (&pool);
      for (guint i = 0; i < own->len; i++)
        if (own->pdata[i])
          {
            ((struct file_coverage *)own->pdata[i])->label = label;
            g_ptr_array_add (((struct file_coverage *)files->pdata[i])->by_label,
                             g_steal_pointer (&own->pdata[i]));
          }
    }
}

GPtrArray *
count_unit (const struct unit *unit, const struct labels *labels, enum label_detail detail,
            size_t *adjusted)
{
  const struct build *build = unit->build;
  g_auto (line_map_t) map = line_map_new (unit->notes, unit->paths);
  g_autofree struct cp_function_shape *shapes
      = build && build->parts->len ? descriptor_shapes (&build->descriptor) : NULL;
  g_autoptr (GPtrArray) block_labels
      = shapes && detail == LABELS_OF_LINES ? labels_of_blocks (labels, unit, false) : NULL;
  struct counter counter
      = { .unit = unit, .map = &map, .shapes = shapes, .block_labels = block_labels };

  struct cp_pool pool = { 0 };
  struct cp_counts counts = { .pool = &pool };
  if (shapes)
    build_sum (build, &counts);
  GPtrArray *files = count_files (counter, &counts, adjusted);
  cp_pool_release (&pool);
  if (shapes && detail == COUNTS_BY_LABEL)
    add_counts_by_label (counter, labels, files);
  return files;
}
