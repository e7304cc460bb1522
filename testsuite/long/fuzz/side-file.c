#include "side-file.h"
#include "checked-pool.h"
#include "harvest/unwritten.h"
#include "input/live.h"
#include "input/receipts.h"
#include <assert.h>

#define LINE_WORDS 8

struct __attribute__ ((packed)) patch
{
  uint16_t place;
  uint64_t change;
};

static struct side_file original;
static struct cp_bytes file;
static struct cp_profile *profile;
static struct checker *checker;

/* Of uint64_t *: the words in cache lines that are not all zero.  */
static GPtrArray *places;

static void
load_original (void)
{
  char *data;
  if (!g_file_get_contents ("killed.side", &data, &file.size, NULL))
    g_error ("cannot read killed.side");
  file.data = (unsigned char *)data;
  original.copy = g_bytes_new_take (data, file.size);
  profile = read_receipts ("killed.bin");
  checker = checker_new (profile);

  places = g_ptr_array_new ();
  const uint64_t zeros[LINE_WORDS] = { 0 };
  for (size_t at = 0; at + sizeof zeros <= file.size; at += sizeof zeros)
    if (memcmp (data + at, zeros, sizeof zeros) != 0)
      for (size_t i = 0; i < LINE_WORDS; i++)
        g_ptr_array_add (places, data + at + i * sizeof *zeros);
}

/* Doing this twice undoes it.  */
static void
apply (struct cp_bytes patches)
{
  const struct patch *patch = (const struct patch *)patches.data;
  for (size_t i = 0; i < patches.size / sizeof *patch; i++)
    *(uint64_t *)places->pdata[patch[i].place % places->len] ^= patch[i].change;
}

static bool
harvest_as_the_tool (void)
{
  struct side_file side = original;
  memcpy (&side.header, file.data, sizeof side.header);
  bool counted = false;
  for (unsigned i = 0; i < CP_SIDE_ARENAS_MAX; i++)
    {
      struct cp_pool pool = { 0 };
      struct cp_run run;
      allow_memory_for (file.size);
      counted |= side_file_harvest (&side, i, profile, checker, &run,
                                    &(struct cp_counts){ .pool = &pool });
      cp_pool_release (&pool);
    }
  return counted;
}

static uint64_t
no_receipt (G_GNUC_UNUSED const struct cp_gatherer *gatherer, G_GNUC_UNUSED uint64_t part)
{
  return 0;
}

static void
write_run (const struct cp_gatherer *gatherer, const struct cp_run *run, struct cp_counts *counts)
{
  cp_write_run_record (gatherer->records, run, counts);
}

/* A program has no descriptors to check the counts against.  */
static bool
gather_as_a_program (void)
{
  struct cp_pool pool = { 0 };
  pool_allowance = SIZE_MAX;
  struct cp_writer records = { .pool = &pool };
  bool gathered = cp_take_dead_runs (&(struct cp_gatherer){ .find_receipt = no_receipt,
                                                            .take_run = write_run,
                                                            .records = &records },
                                     file)
                  && records.size;
  cp_pool_release (&pool);
  return gathered;
}

void
read_patched_side_file (struct cp_bytes patches)
{
  if (!checker)
    {
      pool_allowance = SIZE_MAX;
      load_original ();
      bool sound = harvest_as_the_tool () && gather_as_a_program ();
      assert (sound);
    }
  apply (patches);
  harvest_as_the_tool ();
  gather_as_a_program ();
  apply (patches);
}
