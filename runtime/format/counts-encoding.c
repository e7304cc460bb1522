/* Counts as bytes.
     unit      u64 hash, its functions, varint 0
     function  varint step from the previous index (which starts at -1), varint mask of kinds,
               a vector for each
     vector    varint length; for each 8 elements, a byte that marks those that follow
     element   a varint, or for a CP_TOP kind: varint total, varint 2 * pairs + lossy, and for each
               pair a varint step from the previous value (which starts at 0) and a varint count
   SPDX-License-Identifier: MIT-0  */
#include "counts-encoding.h"
#include "base/heat.h"
#include "descriptor.h"

#define GROUP 8

static void
write_site (struct cp_writer *writer, struct cp_top *top)
{
  cp_top_trim (top, CP_TOP_IN_FILE);
  unsigned char *to = cp_writer_reserve (writer, (2 + 2 * top->length) * CP_VARINT_MAX);
  if (!to)
    return;
  to = cp_put_varint (to, top->total);
  to = cp_put_varint (to, 2 * top->length + top->lossy);
  uint64_t previous = 0;
  for (size_t i = 0; i < top->length; previous = top->pairs[i++].value)
    to = cp_put_varint (cp_put_varint (to, top->pairs[i].value - previous), top->pairs[i].count);
  writer->size = to - writer->data;
}

static void
write_vector (struct cp_writer *writer, const struct cp_vector *vector, size_t length)
{
  bool has_sites = cp_kind_rule (vector->kind) == CP_TOP;
  cp_write_varint (writer, length);
  for (size_t start = 0; start < length; start += GROUP)
    {
      unsigned char *to = cp_writer_reserve (writer, 1 + GROUP * CP_VARINT_MAX);
      if (!to)
        return;
      unsigned present = 0;
      for (size_t i = 0; i < GROUP && start + i < length; i++)
        present |= (vector->values[start + i] != 0) << i;
      *to++ = present;
      for (; present && !has_sites; present &= present - 1)
        to = cp_put_varint (to, vector->values[start + __builtin_ctz (present)]);
      writer->size = to - writer->data;
      for (; present; present &= present - 1)
        write_site (writer, cp_vector_site (vector, start + __builtin_ctz (present)));
    }
}

static unsigned
kinds_counted (const struct cp_function *function)
{
  unsigned kinds = 0;
  for (const struct cp_vector *vector = function->vectors; vector; vector = vector->next)
    kinds |= (cp_vector_used (vector) > 0) << vector->kind;
  return kinds;
}

CP_OFTEN void
cp_counts_write (struct cp_writer *writer, struct cp_counts *counts)
{
  const struct cp_function *previous = NULL;
  void **next = cp_table_sorted (&counts->functions, counts->pool);
  writer->pool->failed |= counts->pool->failed;
  for (; next && *next; next++)
    {
      const struct cp_function *function = *next;
      unsigned kinds = kinds_counted (function);
      if (!kinds)
        continue;
      if (previous && previous->unit_hash != function->unit_hash)
        {
          cp_write_varint (writer, 0);
          previous = NULL;
        }
      if (!previous)
        cp_write_u64 (writer, function->unit_hash);
      cp_write_varint (writer, previous ? function->index - previous->index : function->index + 1);
      cp_write_varint (writer, kinds);
      for (const struct cp_vector *vector = function->vectors; vector; vector = vector->next)
        if (kinds >> vector->kind & 1)
          write_vector (writer, vector, cp_vector_used (vector));
      previous = function;
    }
  if (previous)
    cp_write_varint (writer, 0);
}

static void
read_site (struct cp_reader *reader, struct cp_pool *pool, uint64_t *slot, uint64_t weight)
{
  uint64_t total = cp_read_varint (reader);
  size_t pairs_and_lossy = cp_read_bounded (reader, 2 * CP_TOP_IN_FILE + 1);
  cp_site_add_total (pool, slot, cp_weigh (CP_TOP, total, weight), pairs_and_lossy & 1);
  uint64_t value = 0;
  for (size_t left = pairs_and_lossy / 2; left > 0 && !reader->failed; left--)
    {
      value += cp_read_varint (reader);
      cp_site_add_value (pool, slot, value, cp_weigh (CP_TOP, cp_read_varint (reader), weight));
    }
}

static void
read_vector (struct cp_reader *reader, struct cp_counts *counts, struct cp_function *function,
             unsigned kind, uint64_t weight)
{
  enum cp_rule rule = cp_kind_rule (kind);
  size_t length = cp_read_varint (reader);
  uint64_t *values = length <= CP_UNIT_COUNTERS_MAX && length <= GROUP * cp_reader_left (reader)
                         ? cp_counts_vector (counts, function, kind, length)
                         : NULL;
  if (!values)
    cp_reader_fail (reader);
  for (size_t start = 0; start < length; start += GROUP)
    {
      if (!cp_reader_left (reader) || (length - start < GROUP && *reader->next >> (length - start)))
        {
          cp_reader_fail (reader);
          return;
        }
      for (unsigned present = *reader->next++; present; present &= present - 1)
        {
          uint64_t *value = &values[start + __builtin_ctz (present)];
          if (rule == CP_TOP)
            read_site (reader, counts->pool, value, weight);
          else
            *value = cp_combine (rule, *value, cp_weigh (rule, cp_read_varint (reader), weight));
        }
    }
}

static void
skip_varints (struct cp_reader *reader, size_t count)
{
  for (; count > 0 && reader->next != reader->end; reader->next++)
    count -= *reader->next < 0x80;
  if (count > 0)
    cp_reader_fail (reader);
}

static void
skip_vector (struct cp_reader *reader, unsigned kind)
{
  bool has_sites = cp_kind_rule (kind) == CP_TOP;
  size_t length = cp_read_bounded (reader, CP_UNIT_COUNTERS_MAX);
  for (size_t start = 0; start < length; start += GROUP)
    {
      if (!cp_reader_left (reader))
        return cp_reader_fail (reader);
      for (unsigned present = *reader->next++; present; present &= present - 1)
        {
          skip_varints (reader, 1);
          if (has_sites)
            skip_varints (reader, cp_read_bounded (reader, 2 * CP_TOP_IN_FILE + 1) & -2);
        }
    }
}

bool
cp_counts_read (struct cp_counts *counts, struct cp_bytes encoded, uint64_t weight)
{
  return cp_counts_read_some (counts, encoded, weight, NULL, NULL);
}

CP_OFTEN bool
cp_counts_read_some (struct cp_counts *counts, struct cp_bytes encoded, uint64_t weight,
                     cp_function_filter *wants, void *context)
{
  struct cp_reader reader = cp_reader_over (encoded);
  while (cp_reader_left (&reader))
    {
      uint64_t unit_hash = cp_read_u64 (&reader);
      for (uint64_t next = 0, step; (step = cp_read_varint (&reader)); next += step)
        {
          uint64_t kinds = cp_read_varint (&reader);
          if (step > UINT32_MAX - next || kinds >> CP_KIND_COUNT)
            return false;
          bool is_wanted = !wants || wants (context, unit_hash, next + step - 1);
          struct cp_function *function
              = is_wanted ? cp_counts_function (counts, unit_hash, next + step - 1) : NULL;
          for (; kinds; kinds &= kinds - 1)
            if (is_wanted)
              read_vector (&reader, counts, function, __builtin_ctz (kinds), weight);
            else
              skip_vector (&reader, __builtin_ctz (kinds));
        }
    }
  return !reader.failed && !counts->pool->failed;
}
