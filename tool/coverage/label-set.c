/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "label-set.h"

label_set *
label_set_of_flags (const bool *flags, size_t count)
{
  g_autoptr (GArray) members = g_array_new (false, false, sizeof (uint32_t));
  for (uint32_t number = 0; number < count; number++)
    if (flags[number])
      g_array_append_val (members, number);
  return members->len ? g_bytes_new (members->data, members->len * sizeof (uint32_t)) : NULL;
}

const uint32_t *
label_set_members (label_set *set, size_t *count)
{
  *count = set ? g_bytes_get_size (set) / sizeof (uint32_t) : 0;
  return set ? g_bytes_get_data (set, NULL) : NULL;
}

static label_set *
unite (label_set *left, label_set *right)
{
  size_t left_count, right_count, count = 0;
  const uint32_t *a = label_set_members (left, &left_count), *a_end = a + left_count;
  const uint32_t *b = label_set_members (right, &right_count), *b_end = b + right_count;
  g_autofree uint32_t *both = g_new (uint32_t, left_count + right_count);
  while (a < a_end || b < b_end)
    {
      uint32_t least = b == b_end || (a < a_end && *a < *b) ? *a : *b;
      a += a < a_end && *a == least;
      b += b < b_end && *b == least;
      both[count++] = least;
    }
  if (count == left_count || count == right_count)
    return g_bytes_ref (count == left_count ? left : right);
  return g_bytes_new (both, count * sizeof *both);
}

void
label_set_add (label_set **set, label_set *more)
{
  if (!more || more == *set)
    return;
  label_set *old = *set;
  *set = old ? unite (old, more) : g_bytes_ref (more);
  g_bytes_unref (old);
}
