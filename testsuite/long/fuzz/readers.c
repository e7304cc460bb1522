/* A libFuzzer target for every reader.  Unless a FUZZ_ variable below names another, an
   input's first bytes choose between an ELF file and a .gcda file; anything else is tried as a
   profile and as a section.  */
#include "input/binary.h"
#include "capture.h"
#include "checked-pool.h"
#include "model/checker.h"
#include "flow/flow.h"
#include "format/profile-read.h"
#include "format/profile-write.h"
#include "gcov/gcda.h"
#include "input/format1/profile.h"
#include "model/function-names.h"
#include "old-side-file.h"
#include "side-file.h"
#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* A descriptor can call for far more output than its own size.  */
#define MOST_COUNTERS_WRITTEN 20000

static struct cp_bytes
written (struct cp_profile *profile)
{
  struct cp_writer file = { .pool = profile->pool };
  bool complete = cp_profile_write (&file, profile);
  assert (complete);
  return cp_written (&file);
}

/* Whatever was read can be written, and then folding it changes nothing.  */
static void
check_fold (struct cp_profile *profile)
{
  pool_allowance = SIZE_MAX;
  struct cp_bytes folded = written (profile);
  struct cp_profile *again = profile_new ();
  enum cp_status status = cp_profile_read (again, folded, NULL);
  struct cp_bytes refolded = written (again);
  assert (status == CP_OK && cp_bytes_compare (refolded, folded) == 0);
  profile_free (again);
}

/* As a process folds at its exit.  */
static void
fold_deferred (struct cp_bytes input)
{
  struct cp_profile *profile = profile_new ();
  allow_memory_for (input.size);
  cp_profile_read (profile, input, &(struct cp_read_options){ .borrow = true, .defer = true });
  written (profile);
  profile_free (profile);
}

static void
convert_unit (const struct cp_unit *unit, struct cp_counts *counts)
{
  const struct cp_descriptor descriptor = unit_descriptor (unit);
  struct cp_descriptor rest = descriptor;
  struct cp_function_shape shape;
  size_t counters = 0;
  for (uint32_t index = 0; cp_descriptor_next (&rest, &shape); index++)
    {
      for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
        counters += shape.lengths[kind];
      if (counters > MOST_COUNTERS_WRITTEN)
        return;
      flow_repair (counts, cp_counts_find (counts, unit->hash, index), &shape);
    }
  g_autoptr (GByteArray) file = g_byte_array_new ();
  gcda_write (file, &descriptor, (struct gcda_summary){ 0 }, counts);
}

static void
convert_groups (struct cp_profile *profile)
{
  struct checker *checker = checker_new (profile);
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      check_group (checker, group);
      CP_FOR_EACH (const struct cp_unit, unit, &profile->units)
        convert_unit (unit, &group->counts);
    }
  checker_free (checker);
}

static void
read_gcda (struct cp_profile *profile, struct cp_bytes input)
{
  g_auto (gcda_t) gcda;
  if (gcda_parse (&gcda, input))
    return;
  const struct cp_unit *unit
      = profile_add_shapes (profile, &gcda.descriptor, (void *)gcda.shapes->data);
  struct cp_group *group = cp_profile_add_run (profile, &(struct cp_run){ 0 }, 1);
  gcda_add_counts (&gcda, &group->counts, unit->hash);
  convert_unit (unit, &group->counts);
}

static void
read_elf (struct cp_profile *profile, struct cp_bytes input)
{
  int fd = memfd_create ("binary", 0);
  ssize_t size = write (fd, input.data, input.size);
  assert (size == (ssize_t)input.size);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  binary_add_units (profile, path);
  close (fd);
}

static void
read_profile_or_section (struct cp_profile *profile, struct cp_bytes input)
{
  enum cp_status status = cp_profile_read (profile, input, NULL);
  if (status == CP_OLDER)
    format1_profile_read (profile, input, NULL);
  else if (status != CP_OK)
    cp_profile_add_section (profile, cp_text (NULL), input);
}

static bool
starts_with (struct cp_bytes input, const char *magic)
{
  return input.size >= strlen (magic) && memcmp (input.data, magic, strlen (magic)) == 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  struct cp_bytes input = { data, size };
  if (getenv ("FUZZ_FIRMWARE"))
    {
      read_capture (input, getenv ("FUZZ_FIRMWARE"));
      return 0;
    }
  if (getenv ("FUZZ_SIDE_FILE"))
    {
      read_patched_side_file (input);
      return 0;
    }
  if (getenv ("FUZZ_OLD_SIDE_FILE"))
    {
      read_patched_old_side_file (input);
      return 0;
    }
  fold_deferred (input);
  struct cp_profile *profile = profile_new ();
  allow_memory_for (input.size);
  if (starts_with (input, ELF_MAGIC))
    read_elf (profile, input);
  else if (starts_with (input, "adcg"))
    read_gcda (profile, input);
  else
    read_profile_or_section (profile, input);
  check_fold (profile);
  convert_groups (profile);
  CP_FOR_EACH (const struct cp_unit, unit, &profile->units)
    unit_function_names (unit, profile->pool);
  profile_free (profile);
  return 0;
}
