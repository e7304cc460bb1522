/* What is written reads back, and what is malformed does not.  */
#include "support.h"
#include <string.h>

static bool
varints_read_back (void)
{
  uint64_t value = random_number ();
  struct cp_writer writer = { .pool = &pool };
  cp_write_varint (&writer, value);
  struct cp_reader reader = cp_reader_over (cp_written (&writer));
  EXPECT (cp_read_varint (&reader) == value && cp_reader_finished (&reader));
  reader = cp_reader_over ((struct cp_bytes){ writer.data, writer.size - 1 });
  EXPECT (cp_read_varint (&reader) == 0 && reader.failed);
  return true;
}

static bool
wide_varints_fail (void)
{
  struct cp_reader reader = cp_reader_over (cp_text ("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"));
  EXPECT (cp_read_varint (&reader) == UINT64_MAX && cp_reader_finished (&reader));
  reader = cp_reader_over (cp_text ("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02"));
  EXPECT (cp_read_varint (&reader) == 0 && reader.failed);
  return true;
}

static bool
tables_sort (void)
{
  struct cp_table table = { 0 };
  size_t distinct = 0;
  for (size_t left = random_below (1500); left > 0; left--)
    {
      uint64_t major = random_number (),
               minor = random_below (3) ? random_below (50) : random_word ();
      void *known = cp_table_find (&table, major, minor);
      void *item = cp_table_get (&table, &pool, major, minor, 16);
      EXPECT (!known || item == known);
      distinct += !known;
    }
  void **items = cp_table_sorted (&table, &pool);
  EXPECT (table.count == distinct && !items[distinct]);
  for (size_t i = 1; i < distinct; i++)
    {
      const uint64_t *a = items[i - 1], *b = items[i];
      EXPECT (a[0] < b[0] || (a[0] == b[0] && a[1] < b[1]));
    }
  return true;
}

static bool
descriptors_read_back (void)
{
  struct cp_bytes plain = random_descriptor ();
  struct cp_descriptor descriptor, parsed;
  struct cp_function_shape shapes[4], shape;
  EXPECT (cp_descriptor_parse (&descriptor, plain));
  for (size_t size = 0; size < plain.size; size++)
    EXPECT (!cp_descriptor_parse (&parsed, (struct cp_bytes){ plain.data, size }));

  size_t count = 0;
  for (; cp_descriptor_next (&descriptor, &shapes[count]); count++)
    shapes[count].flow = cp_text (count == 1 ? "" : "flow");
  EXPECT (count == descriptor.function_count);
  struct cp_writer flowing = { .pool = &pool };
  cp_descriptor_write (&flowing, &descriptor, shapes);
  EXPECT (cp_descriptor_parse (&parsed, cp_written (&flowing)) && parsed.hash == descriptor.hash);
  for (size_t i = 0; i < count; i++)
    EXPECT (cp_descriptor_next (&parsed, &shape) && shape.ident == shapes[i].ident
            && memcmp (shape.lengths, shapes[i].lengths, sizeof shape.lengths) == 0
            && same_bytes (shape.flow, shapes[i].flow));

  struct cp_profile profile = { .pool = &pool };
  cp_profile_add_unit (&profile, plain);
  cp_profile_add_unit (&profile, cp_written (&flowing));
  EXPECT (same_bytes (cp_profile_add_unit (&profile, plain)->descriptor, cp_written (&flowing)));
  return true;
}

static bool
oversized_units_fail (void)
{
  struct cp_descriptor descriptor = { .kinds = 1, .function_count = 2 }, parsed;
  for (uint32_t excess = 0; excess < 2; excess++)
    {
      struct cp_function_shape shapes[2]
          = { { .lengths = { CP_UNIT_COUNTERS_MAX } }, { .lengths = { excess } } };
      struct cp_writer writer = { .pool = &pool };
      cp_descriptor_write (&writer, &descriptor, shapes);
      EXPECT (cp_descriptor_parse (&parsed, cp_written (&writer)) == !excess);
    }
  return true;
}

static bool
zeros_take_no_room (void)
{
  struct cp_counts counts = { .pool = &pool };
  struct cp_function *function = cp_counts_function (&counts, 1, 2);
  cp_counts_vector (&counts, function, CP_ARCS, 100);
  cp_counts_add_top (&counts, function, CP_TOP_VALUE, 3, 7, 0);
  cp_counts_add_total (&counts, function, CP_TOP_VALUE, 3, 0, false);
  struct cp_writer writer = { .pool = &pool };
  cp_counts_write (&writer, &counts);
  EXPECT (writer.size == 0);
  return true;
}

static bool
modules_are_indexed (void)
{
  struct cp_profile profile = { .pool = &pool };
  for (size_t left = 1 + random_below (8); left > 0; left--)
    EXPECT (cp_profile_add_section (&profile, cp_text ("app"), random_section ()));
  struct cp_member unknown = { 1, 2 };
  const struct cp_module *incomplete = cp_profile_add_module (
      &profile, cp_text (""), (struct cp_bytes){ (unsigned char *)&unknown, sizeof unknown });
  struct cp_writer file = { .pool = &pool };
  EXPECT (cp_profile_write (&file, &profile));
  CP_FOR_EACH (const struct cp_module, module, &profile.modules)
    {
      const unsigned char *bucket = file.data + cp_bucket_offset (CP_INITIAL_SLOTS, module->id);
      EXPECT ((cp_load64 (bucket + cp_bucket_slot (bucket, module->id)) == module->id)
              == (module != incomplete));
    }
  return true;
}

void
check_encodings (void)
{
  check ("varints read back, and fail when cut", varints_read_back, 500);
  check ("a varint past 64 bits fails", wide_varints_fail, 1);
  check ("tables find and sort their items", tables_sort, 60);
  check ("descriptors read back, and flows leave their hash alone", descriptors_read_back, 200);
  check ("a unit past the counter limit is refused", oversized_units_fail, 1);
  check ("functions that counted nothing take no room", zeros_take_no_room, 1);
  check ("the index lists the fully described modules", modules_are_indexed, 50);
}
