/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "line-map.h"
#include "sorting.h"

struct mapper
{
  const struct notes *notes;
  const char *const *paths;
  GArray *shared, *of_instances; /* Of struct mark.  */
};

struct function_start
{
  uint32_t line, file;
  uint64_t function;
};

/* A new array that says of each function whether another starts on its line.  */
static bool *
find_instances (const struct notes *notes)
{
  bool *is_instance = g_new0 (bool, notes->functions->len);
  g_autoptr (GArray) starts = g_array_new (false, false, sizeof (struct function_start));
  for (guint i = 0; i < notes->functions->len; i++)
    {
      const struct notes_function *function
          = &g_array_index (notes->functions, struct notes_function, i);
      struct function_start start = { function->first_line, function->file, i };
      if (!function->artificial)
        g_array_append_val (starts, start);
    }
  sort_by_key (starts);
  const struct function_start *all = (void *)starts->data;
  for (guint i = 1; i < starts->len; i++)
    if (all[i].line == all[i - 1].line && all[i].file == all[i - 1].file)
      is_instance[all[i].function] = is_instance[all[i - 1].function] = true;
  return is_instance;
}

static void
add_mark (struct mapper *mapper, const struct notes_function *function, uint32_t instance,
          const struct notes_place *place, bool is_last)
{
  if (!mapper->paths[place->file])
    return;
  bool is_own = instance && place->file == function->file && place->line >= function->first_line
                && place->line <= function->last_line;
  GArray *marks = is_own ? mapper->of_instances : mapper->shared;
  struct mark mark = { place->line, place->file, place->block, is_own ? instance : 0, is_last };
  g_array_append_val (marks, mark);
}

/* A block has a stretch of lines for each time that it changes files, and ends once in each: on its
   highest line, or where the stretch before did if it has none.  */
static void
mark_function (struct mapper *mapper, const struct notes_function *function, uint32_t instance)
{
  const struct notes_place *next = mapper->notes->places + function->first_place,
                           *end = next + function->place_count, *highest = NULL;
  while (next < end)
    {
      uint32_t block = next->block, position = block - function->first_block;
      const struct notes_place *first = next += next->line == 0;
      for (; next < end && next->block == block && next->line != 0; next++)
        if (next == first || next->line >= highest->line)
          highest = next;
      /* gcov takes the function's last block for its exit.  */
      bool ends = position != ENTRY_BLOCK && position != function->block_count - 1;
      for (const struct notes_place *place = first; place < next; place++)
        add_mark (mapper, function, instance, place, ends && place == highest);
      if (first == next && ends && highest && highest->block == block)
        add_mark (mapper, function, instance, highest, true);
    }
}

static int
by_destination (const void *left, const void *right, void *arcs)
{
  const struct notes_arc *all = arcs;
  return COMPARE (all[*(const uint32_t *)left].to, all[*(const uint32_t *)right].to);
}

static uint32_t *
order_arcs (const struct notes *notes)
{
  uint32_t *order = g_new (uint32_t, notes->arc_count + 1);
  for (const struct notes_block *block = notes->blocks; block < notes->blocks + notes->block_count;
       block++)
    {
      uint32_t *own = order + block->first_arc;
      for (uint32_t i = 0; i < block->arc_count; i++)
        own[i] = block->first_arc + i;
      if (block->arc_count > 2)
        g_qsort_with_data (own, block->arc_count, sizeof *own, by_destination, notes->arcs);
      else if (block->arc_count == 2 && by_destination (own, own + 1, notes->arcs) > 0)
        own[0]++, own[1]--;
    }
  return order;
}

struct line_map
line_map_new (const struct notes *notes, const char *const *paths)
{
  g_autofree bool *is_instance = find_instances (notes);
  g_autoptr (GArray) of_instances = g_array_new (false, false, sizeof (struct mark));
  struct mapper mapper
      = { notes, paths, g_array_sized_new (false, false, sizeof (struct mark), notes->place_count),
          of_instances };
  for (guint i = 0; i < notes->functions->len; i++)
    {
      const struct notes_function *function
          = &g_array_index (notes->functions, struct notes_function, i);
      if (!function->artificial)
        mark_function (&mapper, function, is_instance[i] ? i + 1 : 0);
    }
  g_array_append_vals (mapper.shared, of_instances->data, of_instances->len);
  sort_by_key (mapper.shared);
  return (struct line_map){ mapper.shared, order_arcs (notes) };
}

void
line_map_clear (struct line_map *map)
{
  g_clear_pointer (&map->marks, g_array_unref);
  g_clear_pointer (&map->ordered_arcs, g_free);
}

const struct mark *
line_map_next (const struct line_map *map, const struct mark *first)
{
  const struct mark *next = first, *end = (struct mark *)map->marks->data + map->marks->len;
  while (next < end && next->line == first->line && next->file == first->file
         && next->instance == first->instance)
    next++;
  return next;
}
