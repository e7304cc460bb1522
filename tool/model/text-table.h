/* A struct cp_table whose items are found by a string.  SPDX-License-Identifier: GPL-3.0-or-later
 */
#ifndef TOOL_TEXT_TABLE_H
#define TOOL_TEXT_TABLE_H

#include "base/table.h"

/* The start of each item.  */
struct text_key
{
  uint64_t hash, collisions;
  const char *text;
};

void *text_table_find (const struct cp_table *, const char *text);

/* Finds the item, or adds one of SIZE bytes, zero but for its key, which holds a copy of TEXT.  */
void *text_table_get (struct cp_table *, struct cp_pool *, const char *text, size_t size);

/* For a table that serves as a set.  Returns whether TEXT is new.  */
bool text_table_add (struct cp_table *, struct cp_pool *, const char *text);

#endif
