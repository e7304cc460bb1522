/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "past.h"
#include "abi/workflow.h"
#include "files.h"
#include "format/scan.h"
#include <stdlib.h>

/* Runs are kept apart at this many conversions, which helps to tell an edit that was undone.  */
constexpr int RECENT_CONVERSIONS = 16;

struct home
{
  uint64_t generation, directory_inode;
  bool has_sentinel;
  const char *path;
};

static void
read_home (struct past *past, GArray *homes, uint64_t generation, struct cp_reader *in)
{
  struct home home = { .generation = generation };
  home.has_sentinel = cp_read_varint (in);
  home.directory_inode = cp_read_varint (in);
  home.path = (const char *)cp_bytes_copy (&past->pool, cp_read_string (in)).data;
  if (!in->failed)
    g_array_append_val (homes, home);
}

static void
read_conversion (struct past *past, struct cp_reader *in)
{
  uint64_t time = cp_read_u64 (in);
  g_array_append_val (past->conversions, time);
  while (cp_reader_left (in) > 0)
    cp_table_get (&past->failures, &past->pool, time, cp_read_u64 (in), KEY_ONLY);
}

static void
read_forgotten (struct past *past, struct cp_reader *in)
{
  while (cp_reader_left (in) > 0)
    {
      struct forgotten *file
          = cp_table_get (&past->forgotten, &past->pool, cp_read_u64 (in), 0, sizeof *file);
      uint64_t until = cp_read_u64 (in);
      file->until = MAX (file->until, until);
    }
}

static void
read_memos (struct past *past, GArray *homes, struct cp_bytes file)
{
  struct cp_scan scan;
  if (cp_scan_start (&scan, file) != CP_OK)
    return;
  uint64_t generation = 0;
  for (struct cp_record record; cp_scan_next (&scan, &record);)
    {
      struct cp_reader in = cp_reader_over (record.body);
      unsigned type = record.damage == CP_WHOLE ? record.type : 0;
      if (type == CP_RECORD_MARK)
        generation = cp_read_varint (&in);
      else if (type == CP_MEMO_HOME)
        read_home (past, homes, generation, &in);
      else if (type == CP_MEMO_CONVERTED)
        read_conversion (past, &in);
      else if (type == CP_MEMO_FORGOTTEN)
        read_forgotten (past, &in);
      if (type == CP_MEMO_CONVERTED || type == CP_MEMO_FORGOTTEN)
        past->digest += cp_hash (record.body.data, record.body.size);
    }
  /* Profiles that were joined with cat do not share a past.  */
  if (scan.headers > 1)
    {
      g_array_set_size (homes, 0);
      g_array_set_size (past->conversions, 0);
      past->forgotten = (struct cp_table){ 0 };
    }
}

/* A directory keeps its inode when it is moved or mounted elsewhere, and its path when it is
   restored from a cache.  */
static bool
same_home (const struct home *a, const struct home *b)
{
  g_autofree char *first = g_path_get_basename (a->path), *second = g_path_get_basename (b->path);
  return g_str_equal (a->path, b->path)
         || (a->directory_inode == b->directory_inode && g_str_equal (first, second));
}

static bool
leads_to (const char *path, const char *real_path)
{
  g_autofree char *real = realpath (path, NULL);
  return real && g_strcmp0 (real, real_path) == 0;
}

static void
examine_homes (struct past *past, const GArray *homes, const char *path)
{
  g_autofree char *directory = g_path_get_dirname (path),
                  *sentinel = g_build_filename (directory, CP_SENTINEL, NULL);
  g_autofree char *real = realpath (path, NULL);
  struct stat parent = { 0 };
  stat (directory, &parent);
  const struct home here = { .directory_inode = parent.st_ino, .path = path };
  bool sentinel_is_gone = !g_file_test (sentinel, G_FILE_TEST_EXISTS);
  for (EACH_ELEMENT (struct home, home, homes))
    {
      bool in_this_directory = home->directory_inode == parent.st_ino && same_home (home, &here);
      past->is_at_home |= in_this_directory || leads_to (home->path, real);
      /* A profile that was copied to the same path has merely left its sentinel behind.  */
      if (in_this_directory && home->has_sentinel && sentinel_is_gone)
        past->reset = AFTER_ALL_RUNS;
    }
  for (guint i = homes->len; i-- > 0;)
    {
      const struct home *home = &g_array_index (homes, struct home, i);
      for (EACH_ELEMENT (struct home, earlier, homes))
        if (home->generation <= past->reset)
          break;
        else if (earlier->generation < home->generation && earlier->has_sentinel
                 && same_home (earlier, home))
          past->reset = home->generation;
    }
}

static int
earliest_first (const void *left, const void *right)
{
  return COMPARE (*(const uint64_t *)left, *(const uint64_t *)right);
}

static int
latest_first (const void *left, const void *right)
{
  return earliest_first (right, left);
}

static void
list_turning_points (struct past *past)
{
  struct cp_table times = { 0 };
  if (past->reset)
    cp_table_get (&times, &past->pool, past->reset, 0, KEY_ONLY);
  for (guint i = 0; i < past->conversions->len; i++)
    if (i < RECENT_CONVERSIONS || past->failures.count > 0)
      cp_table_get (&times, &past->pool, g_array_index (past->conversions, uint64_t, i), 0,
                    KEY_ONLY);
  CP_FOR_EACH (struct forgotten, file, &past->forgotten)
    cp_table_get (&times, &past->pool, file->until, 0, KEY_ONLY);
  CP_FOR_EACH (uint64_t, time, &times)
    g_array_append_val (past->turning_points, *time);
  g_array_sort (past->turning_points, earliest_first);
}

struct past *
past_read (const GPtrArray *paths)
{
  struct past *past = g_new0 (struct past, 1);
  past->conversions = g_array_new (false, false, sizeof (uint64_t));
  past->turning_points = g_array_new (false, false, sizeof (uint64_t));
  g_autoptr (GArray) homes = g_array_new (false, false, sizeof (struct home));
  for (EACH (char, path, paths))
    {
      g_autoptr (GMappedFile) file = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                         ? g_mapped_file_new (path, false, NULL)
                                         : NULL;
      g_autoptr (GBytes) bytes = file ? g_mapped_file_get_bytes (file) : NULL;
      if (bytes)
        read_memos (past, homes, shared_bytes (bytes));
    }
  if (!(past->has_memos = homes->len > 0))
    return past;
  examine_homes (past, homes, paths->pdata[0]);
  g_array_sort (past->conversions, latest_first);
  list_turning_points (past);
  past->digest = cp_mix (cp_mix (past->digest + past->is_at_home) + past->reset);
  return past;
}

void
past_free (void *data)
{
  struct past *past = data;
  g_array_unref (past->conversions);
  g_array_unref (past->turning_points);
  cp_pool_release (&past->pool);
  g_free (past);
}

uint64_t
past_converted_until (const struct past *past, uint64_t path_hash)
{
  for (EACH_ELEMENT (uint64_t, time, past->conversions))
    if (!cp_table_find (&past->failures, *time, path_hash))
      return *time;
  return 0;
}

uint64_t
past_forgotten_until (const struct past *past, uint64_t path_hash)
{
  const struct forgotten *file = cp_table_find (&past->forgotten, path_hash, 0);
  return file ? file->until : 0;
}
