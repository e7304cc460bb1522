/* A line runs once for each arc taken into its blocks from elsewhere, and once for each turn of a
   loop that stays among them.  Where loops share arcs, the number of turns depends on which loop is
   counted first.  The order here gives gcov's result: by lowest block, then by lowest next block.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "line-count.h"

struct block_state
{
  uint32_t on_line; /* How many times the line has it as a last block.  */
  uint32_t next;    /* In a search: how many of its arcs have been tried,  */
  uint32_t came_by; /* and the arc that led here.  */
  bool closes_loop; /* An arc of the line leads back to it.  */
  size_t search;    /* The last one that came here.  */
};

struct line_counter
{
  const struct line_map *map;
  const struct block_counts *counts;
  struct block_state *blocks;
  int64_t *unused; /* For each arc, the part of its count that no loop has taken.  */
  size_t search;
};

struct line_counter *
line_counter_new (const struct line_map *map, const struct block_counts *counts)
{
  struct line_counter *counter = g_new (struct line_counter, 1);
  *counter
      = (struct line_counter){ map, counts, g_new0 (struct block_state, counts->notes->block_count),
                               g_new (int64_t, counts->notes->arc_count), 0 };
  return counter;
}

void
line_counter_free (struct line_counter *counter)
{
  g_free (counter->blocks);
  g_free (counter->unused);
  g_free (counter);
}

/* Search depth first for a way from START back to it through higher blocks.  */
static bool
find_loop (struct line_counter *counter, uint32_t start)
{
  const struct notes *notes = counter->counts->notes;
  counter->search++;
  counter->blocks[start].next = 0;
  for (uint32_t here = start;;)
    {
      struct block_state *state = &counter->blocks[here];
      if (state->next == notes->blocks[here].arc_count)
        {
          if (here == start)
            return false;
          here = notes->arcs[state->came_by].from;
          continue;
        }
      uint32_t arc = counter->map->ordered_arcs[notes->blocks[here].first_arc + state->next++];
      uint32_t to = notes->arcs[arc].to;
      struct block_state *target = &counter->blocks[to];
      if (to < start || !target->on_line || counter->unused[arc] <= 0
          || target->search == counter->search)
        continue;
      target->came_by = arc;
      if (to == start)
        return true;
      target->search = counter->search;
      target->next = 0;
      here = to;
    }
}

/* Use up the loop that find_loop found, and return its turns.  */
static int64_t
take_loop (struct line_counter *counter, uint32_t start)
{
  const struct notes_arc *arcs = counter->counts->notes->arcs;
  int64_t turns = INT64_MAX;
  uint32_t block = start;
  do
    turns = MIN (turns, counter->unused[counter->blocks[block].came_by]);
  while ((block = arcs[counter->blocks[block].came_by].from) != start);
  do
    counter->unused[counter->blocks[block].came_by] -= turns;
  while ((block = arcs[counter->blocks[block].came_by].from) != start);
  return turns;
}

/* What BLOCK passes on to blocks of the same line.  */
static __int128
count_inner_arcs (struct line_counter *counter, uint32_t block)
{
  const struct notes *notes = counter->counts->notes;
  __int128 total = 0;
  for (uint32_t i = 0, arc = notes->blocks[block].first_arc; i < notes->blocks[block].arc_count;
       i++, arc++)
    {
      struct block_state *target = &counter->blocks[notes->arcs[arc].to];
      counter->unused[arc] = counter->counts->arcs[arc];
      total += (__int128)counter->unused[arc] * target->on_line;
      target->closes_loop |= target->on_line && notes->arcs[arc].to <= block;
    }
  return total;
}

static __int128
count_entries_and_turns (struct line_counter *counter, const struct mark *first,
                         const struct mark *end)
{
  __int128 total = 0;
  size_t visit = ++counter->search;
  for (const struct mark *mark = first; mark < end; mark++)
    counter->blocks[mark->block].on_line += mark->is_last;
  for (const struct mark *mark = first; mark < end; mark++)
    if (mark->is_last)
      {
        total += counter->counts->blocks[mark->block];
        if (counter->blocks[mark->block].search != visit)
          total -= count_inner_arcs (counter, mark->block);
        counter->blocks[mark->block].search = visit;
      }
  for (const struct mark *mark = first; mark < end; mark++)
    while (mark->is_last && counter->blocks[mark->block].closes_loop
           && find_loop (counter, mark->block))
      total += take_loop (counter, mark->block);
  for (const struct mark *mark = first; mark < end; mark++)
    counter->blocks[mark->block] = (struct block_state){ 0 };
  return total;
}

uint64_t
count_line (struct line_counter *counter, const struct mark *first, const struct mark *end)
{
  __int128 total = 0;
  bool ran = false, has_last = false;
  for (const struct mark *mark = first; mark < end; mark++)
    {
      total += counter->counts->blocks[mark->block];
      ran |= counter->counts->blocks[mark->block] != 0;
      has_last |= mark->is_last;
    }
  /* A line on which no block ends has just the sum of those that pass through.  */
  if (ran && has_last)
    total = count_entries_and_turns (counter, first, end);
  return CLAMP (total, 0, (__int128)CP_COUNT_MAX);
}
