/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "captures.h"
#include "capture-dumps.h"
#include "capture-memory.h"
#include "files.h"
#include "firmware-counts.h"
#include "history.h"
#include <fcntl.h>
#include <unistd.h>

#define NAME_THE_BUILD                                                                             \
  "name the ELF file that was running, as in 'compactprof convert firmware.elf capture.log'"

struct capture
{
  char *path;
  GByteArray *bytes;
  uint64_t weight, time;
  GArray *dumps;
};

struct captures
{
  GPtrArray *firmwares, *files;
};

/* A whole dump.  */
struct candidate
{
  const struct capture *capture;
  const struct dump *dump;
  const struct firmware *firmware;
  bool follows_another, is_superseded;
};

static void
capture_free (void *data)
{
  struct capture *capture = data;
  g_free (capture->path);
  g_byte_array_unref (capture->bytes);
  g_clear_pointer (&capture->dumps, g_array_unref);
  g_free (capture);
}

static struct captures *
captures_of (struct loader *loader)
{
  if (!loader->captures)
    {
      loader->captures = g_new (struct captures, 1);
      loader->captures->firmwares = g_ptr_array_new_with_free_func (firmware_free);
      loader->captures->files = g_ptr_array_new_with_free_func (capture_free);
    }
  return loader->captures;
}

void
captures_free (struct captures *captures)
{
  g_ptr_array_unref (captures->firmwares);
  g_ptr_array_unref (captures->files);
  g_free (captures);
}

bool
captures_add_binary (struct loader *loader, const char *path, const struct cp_profile *binary,
                     GError **error)
{
  GError *problem = NULL;
  CP_FOR_EACH (const struct cp_module, module, &binary->modules)
    {
      struct firmware *firmware = firmware_open (path, module->id, &problem);
      if (firmware)
        g_ptr_array_add (captures_of (loader)->firmwares, firmware);
    }
  if (problem)
    g_propagate_error (error, problem);
  return !problem;
}

bool
is_capture (struct loader *loader, const char *path)
{
  char magic[CP_MAGIC_SIZE];
  if (read_start (path, magic, sizeof magic) && memcmp (magic, CP_MAGIC, sizeof magic) == 0)
    return false;
  if (loader->captures && loader->captures->firmwares->len > 0)
    return true;
  /* Even opening a pipe would disturb its writer.  */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || !read_file (path, loader->buffer, &(struct stat){ 0 }))
    return false;
  g_autoptr (GArray) dumps = find_dumps (buffer_bytes (loader->buffer));
  return dumps->len > 0 || is_memory_image (buffer_bytes (loader->buffer));
}

bool
captures_add (struct loader *loader, const char *path, GError **error)
{
  if (!is_first_visit (loader, path))
    return true;
  struct capture *capture = g_new (struct capture, 1);
  *capture = (struct capture){ g_strdup (path), g_byte_array_new (), loader->weight, 0, NULL };
  g_ptr_array_add (captures_of (loader)->files, capture);
  struct stat status;
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  bool read = fd >= 0 && fstat (fd, &status) == 0 && read_open_file (fd, capture->bytes, &status);
  if (read)
    capture->time = status.st_mtim.tv_sec * UINT64_C (1000000000) + status.st_mtim.tv_nsec;
  else
    set_system_error (error, "read", path);
  if (fd >= 0)
    close (fd);
  return read;
}

/* Returns null, or what is wrong.  */
static const char *
add_run (struct loader *loader, const struct capture *capture, const struct firmware *firmware,
         const uint64_t *words)
{
  struct cp_pool pool = { 0 };
  struct cp_counts counts = { .pool = &pool };
  const char *problem = firmware_counts (firmware, words, &counts);
  struct cp_run run = { .module_id = firmware->module_id,
                        .runs = 1,
                        .sum_max = cp_counts_largest_arc (&counts),
                        .oldest = capture->time,
                        .newest = capture->time };
  loader->path = capture->path;
  loader->weight = capture->weight;
  if (!problem)
    loader_add_run (loader, &run, &counts);
  cp_pool_release (&pool);
  return problem;
}

static void
report_dump (struct loader *loader, const struct capture *capture, const struct dump *dump,
             const char *problem)
{
  report_damage (loader, capture->path, "the dump at %s %zu %s", dump->line ? "line" : "offset",
                 dump->line ?: dump->offset, problem);
}

static char *
describe_other_build (const GPtrArray *firmwares)
{
  const struct firmware *first = firmwares->pdata[0];
  return g_strdup_printf ("is from another build than %s",
                          firmwares->len == 1 ? first->path : "the ELF files named");
}

static bool
load_memory_image (struct loader *loader, const struct capture *capture, GError **error)
{
  for (EACH (struct firmware, firmware, loader->captures->firmwares))
    {
      g_autofree uint64_t *words = g_new0 (uint64_t, firmware->words);
      g_autofree char *shortfall = NULL;
      if (!read_memory_image (firmware, buffer_bytes (capture->bytes), words, &shortfall))
        continue;
      const char *problem = shortfall ?: add_run (loader, capture, firmware, words);
      if (problem)
        report_damage (loader, capture->path, "the memory dump %s", problem);
      return true;
    }
  g_autofree char *problem = describe_other_build (loader->captures->firmwares);
  return set_error (error, NAME_THE_BUILD, "%s: the memory dump %s", capture->path, problem);
}

static const struct firmware *
firmware_of (const GPtrArray *firmwares, const struct dump *dump)
{
  for (EACH (struct firmware, firmware, firmwares))
    if (firmware->id == dump->build_id)
      return firmware;
  return NULL;
}

static bool
collect_dumps (struct loader *loader, struct capture *capture, GArray *candidates, GError **error)
{
  const GPtrArray *firmwares = loader->captures->firmwares;
  capture->dumps = find_dumps (buffer_bytes (capture->bytes));
  if (capture->dumps->len == 0)
    return set_error (error,
                      "capture what compactprof_write or compactprof_write_text sends, or save the "
                      "RAM as raw bytes, and do not compress the file",
                      "%s: holds no dump", capture->path);
  g_autofree char *other_build = describe_other_build (firmwares);
  for (EACH_ELEMENT (struct dump, dump, capture->dumps))
    {
      struct candidate candidate = { capture, dump, firmware_of (firmwares, dump), false, false };
      if (dump->problem || !candidate.firmware)
        report_dump (loader, capture, dump, dump->problem ?: other_build);
      else
        g_array_append_val (candidates, candidate);
    }
  return true;
}

static void
try_to_supersede (struct candidate *later, struct candidate *earlier)
{
  if (!later->follows_another && !earlier->is_superseded && later->firmware == earlier->firmware
      && later->dump->series == earlier->dump->series
      && later->dump->sequence > earlier->dump->sequence)
    later->follows_another = earlier->is_superseded = true;
}

/* A dump includes the counts of those before it in its series.  Runs that begin alike have the same
   series, so each dump replaces only one: the nearest before it or, if the files were named out of
   order, one after it.  */
static void
find_superseded (struct candidate *all, size_t count)
{
  for (size_t i = 0; i < count; i++)
    for (size_t j = i; j-- > 0 && all[i].dump->sequence && !all[i].follows_another;)
      try_to_supersede (&all[i], &all[j]);
  for (size_t i = count; i-- > 0;)
    for (size_t j = i + 1; j < count && all[i].dump->sequence; j++)
      if (all[j].capture != all[i].capture)
        try_to_supersede (&all[i], &all[j]);
}

static void
load_dump (struct loader *loader, const struct candidate *candidate)
{
  const struct firmware *firmware = candidate->firmware;
  g_autofree uint64_t *words = g_new0 (uint64_t, firmware->words);
  const char *problem = dump_words (candidate->dump, words, firmware->words)
                            ? add_run (loader, candidate->capture, firmware, words)
                            : "has more counters than the program";
  if (problem)
    report_dump (loader, candidate->capture, candidate->dump, problem);
}

bool
captures_load (struct loader *loader, GError **error)
{
  struct captures *captures = loader->captures;
  if (!captures || captures->files->len == 0)
    return true;
  if (captures->firmwares->len == 0)
    return set_error (error, NAME_THE_BUILD,
                      "%s: is a capture, and no input is a program built for the bare runtime",
                      ((struct capture *)captures->files->pdata[0])->path);
  if (loader->history)
    {
      /* No profile's past applies to these runs.  */
      loader->history->current = NULL;
      loader->history->has_other_inputs = true;
    }

  g_autoptr (GArray) candidates = g_array_new (false, false, sizeof (struct candidate));
  /* The RAM may still hold a dump that was on its way out.  */
  for (EACH (struct capture, capture, captures->files))
    if (is_memory_image (buffer_bytes (capture->bytes))
            ? !load_memory_image (loader, capture, error)
            : !collect_dumps (loader, capture, candidates, error))
      return false;
  find_superseded ((struct candidate *)candidates->data, candidates->len);
  for (EACH_ELEMENT (struct candidate, candidate, candidates))
    if (!candidate->is_superseded)
      load_dump (loader, candidate);
  return true;
}
