#include "old-side-file.h"
#include "checked-pool.h"
#include "input/files.h"
#include "input/format1/profile.h"
#include "input/format1/side-file.h"
#include <assert.h>

#define LINE_WORDS 8
#define PATCH_SIZE 10

static GByteArray *file;
static struct checker *checker;

/* Of uint64_t *: the words in cache lines that are not all zero.  */
static GPtrArray *places;

static void
load_old_files (void)
{
  struct stat status;
  struct cp_profile *profile = profile_new ();
  file = g_byte_array_new ();
  read_file ("after-dump/prof.bin", file, &status);
  format1_profile_read (profile, buffer_bytes (file), NULL);
  checker = checker_new (profile);
  read_file ("after-dump/side", file, &status);
  places = g_ptr_array_new ();
  for (size_t at = 0; at + 8 * LINE_WORDS <= file->len; at += 8 * LINE_WORDS)
    if (!all_zero (file->data + at, 8 * LINE_WORDS))
      for (size_t i = 0; i < LINE_WORDS; i++)
        g_ptr_array_add (places, file->data + at + 8 * i);
}

/* Doing this twice undoes it.  */
static void
apply (struct cp_bytes patches)
{
  for (const unsigned char *patch = patches.data; patches.size >= PATCH_SIZE;
       patch += PATCH_SIZE, patches.size -= PATCH_SIZE)
    *(uint64_t *)places->pdata[(patch[0] | patch[1] << 8) % places->len] ^= cp_load64 (patch + 2);
}

static bool
harvest (void)
{
  struct format1_arena arena = { .file = buffer_bytes (file), .checker = checker };
  memcpy (&arena.header, file->data, sizeof arena.header);
  struct cp_pool pool = { 0 };
  struct cp_run run;
  allow_memory_for (file->len);
  bool counted = format1_unwritten_run (&arena, 1, &run, &(struct cp_counts){ .pool = &pool });
  cp_pool_release (&pool);
  return counted;
}

void
read_patched_old_side_file (struct cp_bytes patches)
{
  if (!checker)
    {
      load_old_files ();
      bool counted = harvest ();
      assert (counted);
    }
  apply (patches);
  harvest ();
  apply (patches);
}
