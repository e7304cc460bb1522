/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "text-table.h"
#include "model.h"

/* Sets *COLLISIONS to the second word of TEXT's key, whether it is there or not.  */
static struct text_key *
search (const struct cp_table *table, uint64_t hash, const char *text, uint64_t *collisions)
{
  for (*collisions = 0;; ++*collisions)
    {
      struct text_key *key = cp_table_find (table, hash, *collisions);
      if (!key || g_str_equal (key->text, text))
        return key;
    }
}

void *
text_table_find (const struct cp_table *table, const char *text)
{
  uint64_t collisions;
  return search (table, string_hash (text), text, &collisions);
}

void *
text_table_get (struct cp_table *table, struct cp_pool *pool, const char *text, size_t size)
{
  uint64_t hash = string_hash (text), collisions;
  struct text_key *key = search (table, hash, text, &collisions);
  if (!key)
    {
      key = cp_table_get (table, pool, hash, collisions, size);
      key->text = (const char *)cp_bytes_copy (pool, cp_text (text)).data;
    }
  return key;
}

bool
text_table_add (struct cp_table *table, struct cp_pool *pool, const char *text)
{
  size_t before = table->count;
  text_table_get (table, pool, text, sizeof (struct text_key));
  return table->count > before;
}
