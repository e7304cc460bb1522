#include "side-file.h"
#include "checked-pool.h"
#include "input/live.h"
#include <assert.h>

#define LINE_WORDS 8

struct __attribute__ ((packed)) patch
{
  uint16_t place;
  uint64_t change;
};

static struct side_file original;
static struct checker *checker;

/* Of uint64_t *: the words in cache lines that are not all zero.  */
static GPtrArray *places;

static struct cp_bytes
contents_of (const char *path)
{
  char *data;
  gsize size;
  if (!g_file_get_contents (path, &data, &size, NULL))
    g_error ("cannot read %s", path);
  return (struct cp_bytes){ (unsigned char *)data, size };
}

static void
load_original (void)
{
  struct cp_profile *profile = profile_new ();
  struct cp_bytes file = contents_of ("killed.bin"), side = contents_of ("killed.side");
  cp_profile_read (profile, file, NULL);
  g_free ((void *)file.data);
  checker = checker_new (profile);
  original = (struct side_file){ .copy = (unsigned char *)side.data, .size = side.size };

  places = g_ptr_array_new ();
  const uint64_t zeros[LINE_WORDS] = { 0 };
  for (size_t at = 0; at + sizeof zeros <= side.size; at += sizeof zeros)
    if (memcmp (side.data + at, zeros, sizeof zeros) != 0)
      for (size_t i = 0; i < LINE_WORDS; i++)
        g_ptr_array_add (places, original.copy + at + i * sizeof *zeros);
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
harvest (void)
{
  struct side_file side = original;
  memcpy (&side.header, side.copy, sizeof side.header);
  struct cp_pool pool = { 0 };
  struct cp_run run;
  allow_memory_for (side.size);
  bool counted = side_file_harvest (&side, 1, checker, &run, &(struct cp_counts){ .pool = &pool });
  cp_pool_release (&pool);
  return counted;
}

void
read_patched_side_file (struct cp_bytes patches)
{
  if (!checker)
    {
      pool_allowance = SIZE_MAX;
      load_original ();
      bool counted = harvest ();
      assert (counted);
    }
  apply (patches);
  harvest ();
  apply (patches);
}
