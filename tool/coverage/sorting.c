/* A radix sort, since there is a record for every line and branch.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "sorting.h"
#include "base/bytes.h"

constexpr int DIGITS = 256;

static void
distribute (const char *from, char *to, size_t count, size_t size, unsigned byte)
{
  size_t starts[DIGITS + 1] = { 0 };
  for (size_t i = 0; i < count; i++)
    starts[(unsigned char)from[i * size + byte] + 1]++;
  for (size_t digit = 1; digit < DIGITS; digit++)
    starts[digit] += starts[digit - 1];
  for (size_t i = 0; i < count; i++)
    memcpy (to + starts[(unsigned char)from[i * size + byte]]++ * size, from + i * size, size);
}

void
sort_by_key (GArray *array)
{
  size_t size = g_array_get_element_size (array);
  uint64_t varying = 0;
  bool sorted = true;
  for (size_t i = 1; i < array->len; i++)
    {
      uint64_t before = cp_load64 (array->data + (i - 1) * size),
               key = cp_load64 (array->data + i * size);
      varying |= before ^ key;
      sorted &= before <= key;
    }
  if (sorted)
    return;
  g_autofree char *spare = g_malloc_n (array->len, size);
  char *from = array->data;
  for (unsigned byte = 0; byte < sizeof varying; byte++)
    if (varying >> 8 * byte & (DIGITS - 1))
      {
        char *to = from == spare ? array->data : spare;
        distribute (from, to, array->len, size, byte);
        from = to;
      }
  if (from == spare)
    memcpy (array->data, spare, array->len * size);
}
