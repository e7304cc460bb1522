/* A hash table of items that begin with their key, two 64-bit words.  Items never move.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_TABLE_H
#define CP_TABLE_H

#include "pool.h"

/* All zero is an empty table.  */
struct cp_table
{
  void **slots;
  size_t capacity, count;
};

void *cp_table_find (const struct cp_table *, uint64_t major, uint64_t minor);

/* Finds the item, or adds one of SIZE bytes, zero but for its key.  Null if memory ran out.  */
void *cp_table_get (struct cp_table *, struct cp_pool *, uint64_t major, uint64_t minor,
                    size_t size);

/* A new array of the items in key order, ended by a null.  Null if memory ran out.  */
void **cp_table_sorted (const struct cp_table *, struct cp_pool *);

/* The item in the first used slot from *POSITION on, which is moved past it; null at the end.  */
static inline void *
cp_table_next (const struct cp_table *table, size_t *position)
{
  while (*position < table->capacity)
    if (table->slots[(*position)++])
      return table->slots[*position - 1];
  return NULL;
}

/* CP_FOR_EACH (struct cp_unit, unit, &profile->units) visits in no particular order.  The body
   must not add to the table.  */
#define CP_FOR_EACH(type, item, table)                                                             \
  for (size_t item##_position = 0, item##_once = 1; item##_once; item##_once = 0)                  \
    for (type * item; (item = cp_table_next (table, &item##_position));)

#endif
