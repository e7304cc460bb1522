/* A file is a header, a summary, each function's record followed by one record per counter kind,
   and a zero word.  A negative length stands for that many zeros.  SPDX-License-Identifier:
   GPL-3.0-or-later  */
#include "gcda.h"
#include "framing.h"

constexpr uint32_t TAG_SUMMARY = 0xa1000000;
#define TAG_COUNTERS(kind) (0x01a10000u + ((uint32_t)(kind) << 17))
constexpr int SUMMARY_SIZE = 8;
constexpr int FUNCTION_SIZE = 12;
constexpr int COUNTER_SIZE = 8;
constexpr int PAIR_SIZE = 16;

/* CP_KIND_COUNT unless the record holds counters.  */
static unsigned
kind_of (const struct gcov_record *record)
{
  unsigned kind = (record->tag - TAG_COUNTERS (0)) >> 17;
  return kind < CP_KIND_COUNT && record->tag == TAG_COUNTERS (kind) ? kind : CP_KIND_COUNT;
}

static const char *
check_counters (struct gcov_record *record, uint32_t *length)
{
  struct cp_reader *payload = &record->payload;
  if (record->size % COUNTER_SIZE != 0 || record->size / COUNTER_SIZE > CP_UNIT_COUNTERS_MAX)
    return "has a counter record of impossible length";
  *length = record->size / COUNTER_SIZE;
  if (kind_of (record) == CP_ARCS)
    for (const unsigned char *count = payload->next; count != payload->end; count += COUNTER_SIZE)
      if (cp_load64 (count) > CP_COUNT_MAX)
        return "has a negative count";
  if (cp_kind_rule (kind_of (record)) != CP_TOP)
    return NULL;
  if (cp_reader_left (payload) != record->size)
    return "has a malformed top-value record";
  for (*length = 0; cp_reader_left (payload) > 0; ++*length)
    {
      cp_read_u64 (payload);
      uint64_t pairs = cp_read_u64 (payload);
      cp_read_bytes (payload, MIN (pairs, record->size) * PAIR_SIZE);
    }
  return payload->failed ? "has a malformed top-value record" : NULL;
}

static const char *
parse_records (struct gcda *gcda)
{
  struct cp_reader file = gcda->records;
  struct cp_function_shape *function = NULL;
  uint64_t counters = 0;
  unsigned lowest_kind = 0;
  bool summarised = false;
  for (struct gcov_record record; gcov_next_record (&file, gcda->descriptor.version, &record);)
    {
      struct cp_reader *payload = &record.payload;
      unsigned kind = kind_of (&record);
      if (record.tag == TAG_SUMMARY && cp_reader_left (payload) == SUMMARY_SIZE)
        {
          gcda->summary.runs = cp_read_u32 (payload);
          gcda->summary.sum_max = cp_read_u32 (payload);
          summarised = true;
        }
      else if (record.tag == GCOV_TAG_FUNCTION && record.size == 0)
        function = NULL;
      else if (record.tag == GCOV_TAG_FUNCTION && cp_reader_left (payload) == FUNCTION_SIZE)
        {
          g_array_set_size (gcda->shapes, ++gcda->descriptor.function_count);
          function = &g_array_index (gcda->shapes, struct cp_function_shape, gcda->shapes->len - 1);
          function->ident = cp_read_u32 (payload);
          function->line_checksum = cp_read_u32 (payload);
          function->cfg_checksum = cp_read_u32 (payload);
          lowest_kind = 0;
        }
      else if (function && kind >= lowest_kind && kind < CP_KIND_COUNT)
        {
          const char *problem = check_counters (&record, &function->lengths[kind]);
          if (problem)
            return problem;
          if ((counters += function->lengths[kind]) > CP_UNIT_COUNTERS_MAX)
            return "has more counters than a unit may have";
          gcda->descriptor.kinds |= 1u << kind;
          lowest_kind = kind + 1;
        }
      else
        return "has an unknown or misplaced record";
    }
  /* Without its last word, a file may have lost whole functions.  */
  if (file.failed)
    return "is cut short";
  return summarised ? NULL : "has no summary";
}

const char *
gcda_parse (struct gcda *gcda, struct cp_bytes bytes)
{
  *gcda = (struct gcda){ .shapes = g_array_new (false, true, sizeof (struct cp_function_shape)),
                         .records = cp_reader_over (bytes) };
  struct gcov_header header;
  const char *problem = gcov_read_header (&gcda->records, GCOV_DATA, &header);
  gcda->descriptor.version = header.version;
  gcda->descriptor.checksum = header.checksum;
  gcda->summary.stamp = header.stamp;
  return problem ?: parse_records (gcda);
}

void
gcda_clear (struct gcda *gcda)
{
  g_clear_pointer (&gcda->shapes, g_array_unref);
}

bool
gcda_has_shape (const struct gcda *gcda, const struct cp_descriptor *descriptor)
{
  const struct cp_descriptor *own = &gcda->descriptor;
  if (own->version != descriptor->version || own->checksum != descriptor->checksum
      || own->function_count != descriptor->function_count)
    return false;
  struct cp_descriptor rest = *descriptor;
  const struct cp_function_shape *next = (void *)gcda->shapes->data;
  for (struct cp_function_shape shape; cp_descriptor_next (&rest, &shape); next++)
    if (next->ident != shape.ident || next->line_checksum != shape.line_checksum
        || next->cfg_checksum != shape.cfg_checksum
        || memcmp (next->lengths, shape.lengths, sizeof shape.lengths) != 0)
      return false;
  return true;
}

static void
add_sites (struct cp_reader *payload, struct cp_counts *counts, struct cp_function *function,
           unsigned kind)
{
  for (size_t site = 0; cp_reader_left (payload) > 0; site++)
    {
      uint64_t total = cp_read_u64 (payload), pairs = cp_read_u64 (payload);
      bool lossy = total > CP_COUNT_MAX;
      if (total)
        cp_counts_add_total (counts, function, kind, site, lossy ? -total : total, lossy);
      while (pairs-- > 0)
        {
          uint64_t value = cp_read_u64 (payload), count = cp_read_u64 (payload);
          if ((int64_t)count > 0)
            cp_counts_add_top (counts, function, kind, site, value, count);
        }
    }
}

void
gcda_add_counts (const struct gcda *gcda, struct cp_counts *counts, uint64_t unit_hash)
{
  struct cp_reader file = gcda->records;
  uint32_t functions = 0;
  for (struct gcov_record record; gcov_next_record (&file, gcda->descriptor.version, &record);)
    {
      unsigned kind = kind_of (&record);
      functions += record.tag == GCOV_TAG_FUNCTION && record.size > 0;
      if (kind == CP_KIND_COUNT || all_zero (record.payload.next, cp_reader_left (&record.payload)))
        continue;
      struct cp_function *function = cp_counts_function (counts, unit_hash, functions - 1);
      enum cp_rule rule = cp_kind_rule (kind);
      if (rule == CP_TOP)
        {
          add_sites (&record.payload, counts, function, kind);
          continue;
        }
      size_t length = record.size / COUNTER_SIZE;
      uint64_t *values = cp_counts_vector (counts, function, kind, length);
      for (size_t i = 0; i < length; i++)
        values[i]
            = cp_combine (rule, values[i], cp_load64 (record.payload.next + i * COUNTER_SIZE));
    }
}

static unsigned char *
extend (GByteArray *file, size_t size)
{
  g_byte_array_set_size (file, file->len + size);
  return file->data + file->len - size;
}

#define PUT(file, type, ...)                                                                       \
  memcpy (extend (file, sizeof ((type[]){ __VA_ARGS__ })), ((type[]){ __VA_ARGS__ }),              \
          sizeof ((type[]){ __VA_ARGS__ }))

static void
write_sites (GByteArray *file, const struct cp_vector *vector, uint32_t length)
{
  for (uint32_t i = 0; i < length; i++)
    {
      struct cp_top *site = cp_vector_site (vector, i);
      if (!site)
        {
          PUT (file, uint64_t, 0, 0);
          continue;
        }
      cp_top_trim (site, CP_TOP_IN_GCDA);
      PUT (file, uint64_t, site->lossy ? -site->total : site->total, site->length);
      g_byte_array_append (file, (guint8 *)site->pairs, site->length * PAIR_SIZE);
    }
}

static void
write_counters (GByteArray *file, int unit, unsigned kind, const struct cp_vector *vector,
                uint32_t length)
{
  bool top = cp_kind_rule (kind) == CP_TOP;
  size_t used = vector ? cp_vector_used (vector) : 0;
  if (length == 0 || (used == 0 && !top))
    {
      PUT (file, uint32_t, TAG_COUNTERS (kind), -(length * (COUNTER_SIZE / unit)));
      return;
    }
  PUT (file, uint32_t, TAG_COUNTERS (kind), 0);
  size_t start = file->len;
  if (top)
    write_sites (file, vector, length);
  else
    memcpy (memset (extend (file, length * COUNTER_SIZE), 0, length * COUNTER_SIZE), vector->values,
            used * COUNTER_SIZE);
  uint32_t size = (file->len - start) / unit;
  memcpy (file->data + start - sizeof size, &size, sizeof size);
}

void
gcda_write (GByteArray *file, const struct cp_descriptor *descriptor, struct gcda_summary summary,
            struct cp_counts *counts)
{
  int unit = gcov_length_unit (descriptor->version);
  gcov_write_header (
      file, GCOV_DATA,
      (struct gcov_header){ descriptor->version, summary.stamp, descriptor->checksum });
  PUT (file, uint32_t, TAG_SUMMARY, SUMMARY_SIZE / unit, MIN (summary.runs, UINT32_MAX),
       MIN (summary.sum_max, UINT32_MAX));
  struct cp_descriptor rest = *descriptor;
  struct cp_function_shape shape;
  for (uint32_t index = 0; cp_descriptor_next (&rest, &shape); index++)
    {
      const struct cp_function *function = cp_counts_find (counts, descriptor->hash, index);
      PUT (file, uint32_t, GCOV_TAG_FUNCTION, FUNCTION_SIZE / unit, shape.ident,
           shape.line_checksum, shape.cfg_checksum);
      for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
        if (descriptor->kinds >> kind & 1)
          write_counters (file, unit, kind, cp_function_vector (function, kind),
                          shape.lengths[kind]);
    }
  PUT (file, uint32_t, 0);
}
