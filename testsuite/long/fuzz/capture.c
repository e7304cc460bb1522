#include "capture.h"
#include "input/capture-dumps.h"
#include "input/capture-memory.h"
#include "input/firmware-counts.h"
#include <assert.h>
#include <sys/mman.h>
#include <unistd.h>

static void
credit (const struct firmware *firmware, uint64_t *words)
{
  struct cp_pool pool = { 0 };
  firmware_counts (firmware, words, &(struct cp_counts){ .pool = &pool });
  cp_pool_release (&pool);
  memset (words, 0, firmware->words * sizeof *words);
}

static void
read_dumps (const struct firmware *firmware, struct cp_bytes input)
{
  g_autofree uint64_t *words = g_new0 (uint64_t, firmware->words + 1);
  g_autofree char *problem = NULL;
  if (read_memory_image (firmware, input, words, &problem) && !problem)
    credit (firmware, words);
  g_autoptr (GArray) dumps = find_dumps (input);
  for (EACH_ELEMENT (struct dump, dump, dumps))
    if (!dump->problem && dump_words (dump, words, firmware->words))
      credit (firmware, words);

  /* The fuzzer would seldom get past a checksum.  */
  g_autoptr (GBytes) counters = g_bytes_new (input.data, input.size);
  dump_words (&(struct dump){ .counters = counters }, words, firmware->words);
  credit (firmware, words);
}

static void
read_as_firmware (struct cp_bytes input)
{
  int fd = memfd_create ("firmware", 0);
  ssize_t size = write (fd, input.data, input.size);
  assert (size == (ssize_t)input.size);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  struct firmware *firmware = firmware_open (path, 1, NULL);
  close (fd);
  if (!firmware)
    return;
  read_dumps (firmware, input);
  firmware_free (firmware);
}

void
read_capture (struct cp_bytes input, const char *path)
{
  static struct firmware *firmware;
  if (!firmware)
    firmware = firmware_open (path, 1, NULL);
  assert (firmware);
  read_dumps (firmware, input);
  read_as_firmware (input);
}
