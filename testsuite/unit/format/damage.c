/* Damage costs the records it touches and no others, and is never silent.  */
#include "support.h"

enum
{
  RUNS = 4
};

struct sample
{
  struct cp_writer file;
  size_t starts[RUNS + 1];
};

static struct sample
appended_runs (void)
{
  struct sample sample = { new_file (), { 0 } };
  for (size_t i = 0; i < RUNS; i++)
    {
      sample.starts[i] = sample.file.size;
      append_random_run (&sample.file);
    }
  sample.starts[RUNS] = sample.file.size;
  return sample;
}

struct outcome
{
  enum cp_status status;
  uint64_t runs;
  struct cp_loss loss;
};

static struct outcome
read_outcome (struct cp_bytes file)
{
  static uint64_t buffer[1 << 13];
  struct cp_pool scratch = cp_pool_over (buffer, sizeof buffer);
  struct cp_profile profile = { .pool = &scratch };
  struct outcome outcome = { .status = cp_profile_read (&profile, file, NULL) };
  outcome.loss = profile.loss;
  CP_FOR_EACH (const struct cp_group, group, &profile.groups)
    outcome.runs += group->run.runs;
  __builtin_memset (
      buffer, 0, scratch.chunks ? sizeof buffer : (size_t)(scratch.next - (unsigned char *)buffer));
  cp_pool_release (&scratch);
  return outcome;
}

/* FILE without the bytes from START to END.  */
static struct cp_writer
without (struct cp_bytes file, size_t start, size_t end)
{
  struct cp_writer rest = { .pool = &pool };
  cp_write_bytes (&rest, file.data, start);
  cp_write_bytes (&rest, file.data + end, file.size - end);
  return rest;
}

static bool
tears_are_warnings (void)
{
  struct sample sample = appended_runs ();
  for (size_t run = 0; run < RUNS; run++)
    for (size_t cut = sample.starts[run] + 1; cut < sample.starts[run + 1]; cut++)
      {
        struct cp_writer torn = without (cp_written (&sample.file), cut, sample.starts[run + 1]);
        struct outcome got = read_outcome (cp_written (&torn));
        EXPECT (got.status == CP_OK && got.runs == RUNS - 1);
        EXPECT (got.loss.torn == 1 && !got.loss.damaged);
        EXPECT (got.loss.bytes == cut - sample.starts[run]);
      }
  return true;
}

static bool
repeated_tears_are_warnings (void)
{
  struct sample sample = appended_runs ();
  struct cp_writer file = new_file ();
  size_t whole = 0;
  for (size_t i = 0; i < 6; i++)
    {
      size_t run = random_below (RUNS), size = sample.starts[run + 1] - sample.starts[run];
      size_t kept = !random_below (3) ? size : 1 + random_below (random_below (2) ? 20 : size - 1);
      cp_write_bytes (&file, sample.file.data + sample.starts[run], kept);
      whole += kept == size;
    }
  struct outcome got = read_outcome (cp_written (&file));
  EXPECT (got.runs == whole && !got.loss.damaged && (got.loss.torn > 0) == (whole < 6));
  return true;
}

static bool
changed_bits_are_errors (void)
{
  struct sample sample = appended_runs ();
  for (size_t run = 0; run < RUNS; run++)
    for (size_t at = sample.starts[run]; at < sample.starts[run + 1]; at++)
      {
        unsigned char bit = 1 << random_below (8);
        sample.file.data[at] ^= bit;
        struct outcome got = read_outcome (cp_written (&sample.file));
        sample.file.data[at] ^= bit;
        EXPECT (got.status == CP_OK && got.runs == RUNS - 1);
        EXPECT (got.loss.damaged == 1 && !got.loss.torn);
        EXPECT (got.loss.bytes == sample.starts[run + 1] - sample.starts[run]);
      }
  return true;
}

static bool
headers_are_not_needed (void)
{
  struct sample sample = appended_runs ();
  for (size_t at = 0; at < offsetof (struct cp_header, retry_kib); at++)
    {
      sample.file.data[at] ^= 4;
      struct outcome got = read_outcome (cp_written (&sample.file));
      sample.file.data[at] ^= 4;
      if (at >= offsetof (struct cp_header, version)
          && at < offsetof (struct cp_header, slot_count))
        EXPECT (got.status == CP_NEWER);
      else
        EXPECT (got.status == CP_OK && got.runs == RUNS && got.loss.damaged == 1);
    }
  return true;
}

static bool
truncating_a_fold_is_an_error (void)
{
  struct sample sample = appended_runs ();
  struct cp_bytes folded = fold (cp_written (&sample.file));
  for (size_t size = sizeof (struct cp_header); size < folded.size; size++)
    {
      struct cp_writer cut = without (folded, size, folded.size);
      struct outcome before = read_outcome (cp_written (&cut));
      EXPECT (before.status == CP_OK && before.loss.damaged == 1 && !before.loss.torn);

      /* One run, too large to end where the folded part did.  */
      struct cp_run later = { .runs = 1, .label = folded };
      later.label.data = cp_pool_allocate (&pool, folded.size);
      cp_write_run_record (&cut, &later, NULL);
      struct outcome after = read_outcome (cp_written (&cut));
      EXPECT (after.runs == before.runs + 1 && after.loss.damaged == 1);
    }
  return true;
}

static bool
folds_remember_losses (void)
{
  struct sample sample = appended_runs ();
  sample.file.data[sample.starts[1] + 20] ^= 1;
  sample.file.size--;
  struct outcome got = read_outcome (fold (fold (cp_written (&sample.file))));
  EXPECT (got.runs == RUNS - 2 && got.loss.torn == 1 && got.loss.damaged == 1);
  EXPECT (got.loss.bytes == read_outcome (cp_written (&sample.file)).loss.bytes);
  return true;
}

static bool
other_files_are_told_apart (void)
{
  struct cp_writer file = new_file ();
  for (size_t size = 0; size < file.size; size++)
    EXPECT (read_outcome ((struct cp_bytes){ file.data, size }).status == CP_EMPTY);
  EXPECT (read_outcome (cp_written (&file)).status == CP_OK);
  EXPECT (read_outcome (cp_text ("x")).status == CP_FOREIGN);
  EXPECT (read_outcome (cp_text ("A line of text that is longer than a header.")).status
          == CP_FOREIGN);
  cp_record_end (&file, cp_record_begin (&file), CP_RECORD_LOSS + 1);
  EXPECT (read_outcome (cp_written (&file)).loss.damaged == 1);
  return true;
}

void
check_damage (void)
{
  check ("a record cut anywhere is torn, and the rest is read", tears_are_warnings, 12);
  check ("so are several in a row", repeated_tears_are_warnings, 20000);
  check ("a changed bit anywhere is damage, and the rest is read", changed_bits_are_errors, 12);
  check ("records outlive a damaged header", headers_are_not_needed, 3);
  check ("a folded part cut anywhere is damage, even if appended to", truncating_a_fold_is_an_error,
         6);
  check ("folds remember what they skipped", folds_remember_losses, 20);
  check ("empty and foreign files and unknown records are told apart", other_files_are_told_apart,
         1);
}
