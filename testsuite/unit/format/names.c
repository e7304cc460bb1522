/* Functions' names and their packing.  */
#include "format/names.h"
#include "format/packing.h"
#include "support.h"

/* Of few different letters or many, with stretches that repeat.  */
static struct cp_bytes
random_text (size_t longest)
{
  size_t size = random_below (longest + 1), letters = 1 + random_below (random_below (2) ? 3 : 256);
  unsigned char *text = cp_pool_allocate (&pool, size);
  for (size_t i = 0, distance = 0; i < size; i++)
    {
      if (i > 0 && !random_below (40))
        distance = random_below (2) * (1 + random_below (i));
      text[i] = distance ? text[i - distance] : random_below (letters);
    }
  return (struct cp_bytes){ text, size };
}

static bool
packed_text_reads_back (void)
{
  struct cp_bytes text = random_text (random_below (2) ? 12 : 3000), unpacked;
  struct cp_writer packed = { .pool = &pool };
  cp_pack (&packed, text);
  EXPECT (cp_unpack (&pool, cp_written (&packed), &unpacked) && same_bytes (unpacked, text));
  EXPECT (
      !cp_unpack (&pool, (struct cp_bytes){ packed.data, random_below (packed.size) }, &unpacked));
  return true;
}

static bool
repetition_is_cheap (void)
{
  struct cp_writer text = { .pool = &pool }, packed = text;
  for (uint32_t i = 0; i < 200; i++)
    {
      cp_write_string (&text,
                       cp_text ("_ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcE"));
      cp_write_u32 (&text, random_word ());
    }
  cp_pack (&packed, cp_written (&text));
  EXPECT (packed.size < text.size / 5);
  return true;
}

static bool
names_outlast_a_fold (void)
{
  struct cp_function_name functions[30];
  struct cp_names names = { random_text (20), random_below (30), functions }, read;
  for (size_t i = 0; i < names.count; i++)
    functions[i]
        = (struct cp_function_name){ random_text (60), cp_text (random_below (3) ? "a.c" : "b.h"),
                                     random_number () };
  struct cp_bytes units = random_section ();
  struct cp_reader reader = cp_reader_over (units);
  struct cp_unit_entry entry;
  EXPECT (cp_unit_entry_next (&reader, &entry));
  struct cp_writer encoded = { .pool = &pool }, section = encoded, file = new_file ();
  cp_names_write (&encoded, &names);
  cp_names_entry_write (&section, entry.hash, cp_written (&encoded));
  cp_write_section_records (&file, cp_text ("app"), units, cp_written (&section));
  struct cp_bytes once = fold (cp_written (&file));
  cp_write_section_records (&file, cp_text ("app"), units, cp_written (&section));
  EXPECT (same_bytes (fold (cp_written (&file)), once));

  struct cp_profile profile = { .pool = &pool };
  EXPECT (cp_profile_read (&profile, once, NULL) == CP_OK);
  const struct cp_unit *unit = cp_table_find (&profile.units, entry.hash, 0);
  EXPECT (cp_names_read (&pool, unit->names, &read));
  EXPECT (read.count == names.count && same_bytes (read.directory, names.directory));
  for (size_t i = 0; i < names.count; i++)
    EXPECT (same_bytes (read.functions[i].symbol, functions[i].symbol)
            && same_bytes (read.functions[i].file, functions[i].file)
            && read.functions[i].line == functions[i].line);
  return true;
}

void
check_names (void)
{
  check ("packed text reads back, and fails when cut", packed_text_reads_back, 500);
  check ("text that repeats packs small", repetition_is_cheap, 3);
  check ("names read back from a fold, which keeps one copy", names_outlast_a_fold, 200);
}
