#include "support.h"
#include "abi/sections.h"
#include <stdio.h>
#include <stdlib.h>

struct cp_pool pool;
size_t mapped;
bool out_of_memory;
static uint64_t state;

void *
cp_map_memory (size_t size)
{
  if (out_of_memory)
    return NULL;
  mapped += size;
  return calloc (1, size);
}

void
cp_unmap_memory (void *memory, size_t size)
{
  mapped -= size;
  free (memory);
}

bool
refuted (const char *file, int line, const char *condition)
{
  printf ("%s:%d: untrue: %s\n", file, line, condition);
  return false;
}

void
check (const char *name, bool (*property) (void), unsigned seeds)
{
  bool holds = true;
  for (unsigned seed = 1; holds && seed <= seeds; seed++)
    {
      state = seed;
      if (!(holds = property ()))
        printf ("with seed %u\n", seed);
      out_of_memory = false;
      cp_pool_release (&pool);
    }
  printf ("%s: %s\n", holds ? "PASS" : "FAIL", name);
  fflush (stdout);
}

uint64_t
random_word (void)
{
  return cp_mix (state += 0x9e3779b97f4a7c15u);
}

uint64_t
random_below (uint64_t limit)
{
  return random_word () % limit;
}

uint64_t
random_number (void)
{
  unsigned shift = random_below (80);
  return shift < 64 ? random_word () >> shift : 0;
}

bool
same_bytes (struct cp_bytes a, struct cp_bytes b)
{
  return cp_bytes_compare (a, b) == 0;
}

struct cp_bytes
random_descriptor (void)
{
  struct cp_function_shape shapes[3] = { 0 };
  struct cp_descriptor descriptor = { .version = 0x4232322a, .name = cp_text ("unit.gcda") };
  descriptor.checksum = random_word ();
  descriptor.kinds = random_below (1 << CP_KIND_COUNT);
  descriptor.function_count = random_below (4);
  for (size_t i = 0; i < descriptor.function_count; i++)
    {
      shapes[i].ident = random_word ();
      shapes[i].lengths[random_below (CP_KIND_COUNT)] = random_below (300);
    }
  struct cp_writer writer = { .pool = &pool };
  cp_descriptor_write (&writer, &descriptor, shapes);
  return cp_written (&writer);
}

struct cp_bytes
random_section (void)
{
  struct cp_writer section = { .pool = &pool };
  for (size_t left = 1 + random_below (3); left > 0; left--)
    {
      struct cp_bytes bytes = random_descriptor ();
      struct cp_descriptor descriptor;
      cp_descriptor_parse (&descriptor, bytes);
      cp_write_u32 (&section, 4 + 4 + 8 + 2 + bytes.size);
      cp_write_u32 (&section, random_word ());
      cp_write_u64 (&section, descriptor.hash);
      cp_write_string (&section, cp_text ("/"));
      cp_write_bytes (&section, bytes.data, bytes.size);
    }
  return cp_written (&section);
}

void
add_random_counts (struct cp_counts *counts)
{
  for (size_t left = random_below (30); left > 0; left--)
    {
      uint64_t unit_hash = cp_mix (random_below (3));
      struct cp_function *function = cp_counts_function (counts, unit_hash, 70 * random_below (3));
      unsigned kind = random_below (CP_KIND_COUNT);
      size_t index = random_below (20);
      uint64_t count = random_number ();
      if (cp_kind_rule (kind) == CP_TOP)
        {
          cp_counts_add_top (counts, function, kind, index, random_below (8) - 3, count);
          cp_counts_add_total (counts, function, kind, index, count, random_below (9) == 0);
          continue;
        }
      uint64_t *values = cp_counts_vector (counts, function, kind, index + 1);
      values[index] = cp_combine (cp_kind_rule (kind), values[index], count);
    }
}

struct cp_writer
new_file (void)
{
  struct cp_writer file = { .pool = &pool };
  cp_header_write (&file, CP_INITIAL_SLOTS, 1);
  return file;
}

void
append_random_run (struct cp_writer *file)
{
  struct cp_pool scratch = { 0 };
  struct cp_counts counts = { .pool = &scratch };
  add_random_counts (&counts);
  struct cp_run run = { .runs = 1 };
  run.module_id = 1 + random_below (2);
  run.label = cp_text (random_below (2) ? "" : "a label");
  run.variables = cp_text (random_below (4) ? "" : "A=b");
  run.prefix = cp_text (random_below (8) ? "" : "/prefix");
  run.prefix_strip = !random_below (8);
  run.directory = cp_text (random_below (8) ? "" : "/directory");
  run.program = cp_text (random_below (8) ? "" : "/program");
  run.extension = cp_text (random_below (8) ? "" : "later");
  run.sum_max = random_number ();
  run.oldest = run.newest = random_number ();
  run.lost = random_below (20) == 0;
  run.live_id = random_below (3);
  run.part = random_below (3);
  run.sequence = random_number ();
  cp_write_run_record (file, &run, &counts);
  cp_pool_release (&scratch);
}

struct cp_bytes
fold (struct cp_bytes file)
{
  struct cp_profile profile = { .pool = &pool };
  struct cp_writer folded = { .pool = &pool };
  if (cp_profile_read (&profile, file, NULL) != CP_OK || !cp_profile_write (&folded, &profile))
    return (struct cp_bytes){ 0 };
  return cp_written (&folded);
}

int
main (void)
{
  check_encodings ();
  check_merging ();
  check_additions ();
  check_names ();
  check_damage ();
  return 0;
}
