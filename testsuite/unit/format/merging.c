/* The merge rules, against a plain model and as an algebra.  */
#include "support.h"
#include <string.h>

enum
{
  LENGTH = 19,
  VALUES = 40,
  PARTS = 6
};

typedef unsigned __int128 wide;

/* One function, with sums too wide to overflow.  */
struct model
{
  wide counters[CP_KIND_COUNT][LENGTH], by_value[CP_KIND_COUNT][LENGTH][VALUES];
};

static uint64_t
clamped (wide sum)
{
  return sum > INT64_MAX ? INT64_MAX : sum;
}

static void
count_once (struct model *model, struct cp_counts *run, unsigned kind, size_t index, wide weight)
{
  struct cp_function *function = cp_counts_function (run, 5, 6);
  uint64_t count = random_number (), value = random_below (VALUES);
  wide *expected = &model->counters[kind][index];
  if (kind == CP_TOP_VALUE || kind == CP_INDIRECT_CALL)
    {
      cp_counts_add_top (run, function, kind, index, value - 9, count);
      cp_counts_add_total (run, function, kind, index, count, false);
      model->by_value[kind][index][value] += count * weight;
    }
  else
    cp_counts_vector (run, function, kind, index + 1)[index] = count;

  if (kind == CP_ALIGNMENT || kind == CP_CONDITIONS || kind == CP_PATHS)
    *expected |= count;
  else if (kind != CP_FIRST_RUN)
    *expected = clamped (*expected + count * weight);
  else if (count && (!*expected || count < *expected))
    *expected = count;
}

static bool
matches (const struct model *model, const struct cp_counts *counts)
{
  for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
    for (size_t i = 0; i < LENGTH; i++)
      {
        const struct cp_vector *vector = cp_function_vector (cp_counts_find (counts, 5, 6), kind);
        if (cp_kind_rule (kind) != CP_TOP || !cp_vector_site (vector, i))
          {
            EXPECT (cp_vector_value (vector, i) == model->counters[kind][i]);
            continue;
          }
        const struct cp_top *top = cp_vector_site (vector, i);
        EXPECT (top->total == model->counters[kind][i] && !top->lossy);
        uint64_t found[VALUES] = { 0 };
        for (size_t pair = 0; pair < top->length; pair++)
          found[top->pairs[pair].value + 9] = top->pairs[pair].count;
        for (size_t value = 0; value < VALUES; value++)
          EXPECT (found[value] == clamped (model->by_value[kind][i][value]));
      }
  return true;
}

static bool
sums_match_model (void)
{
  struct model *model = cp_pool_allocate (&pool, sizeof *model);
  struct cp_counts decoded = { .pool = &pool }, merged = { .pool = &pool };
  for (size_t left = random_below (60); left > 0; left--)
    {
      uint64_t weight = random_below (3) ? 1 : 1 + random_below (1000);
      struct cp_counts run = { .pool = &pool };
      for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
        for (size_t i = random_below (30); i < LENGTH; i += 1 + random_below (4))
          count_once (model, &run, kind, i, weight);
      struct cp_writer encoded = { .pool = &pool };
      cp_counts_write (&encoded, &run);
      EXPECT (cp_counts_read (&decoded, cp_written (&encoded), weight));
      cp_counts_merge (&merged, &run, weight);
    }
  uint64_t largest = 0;
  for (size_t i = 0; i < LENGTH; i++)
    if (largest < model->counters[CP_ARCS][i])
      largest = model->counters[CP_ARCS][i];
  EXPECT (cp_counts_largest_arc (&decoded) == largest);
  return matches (model, &decoded) && matches (model, &merged);
}

static struct cp_bytes
random_file (struct cp_bytes common_section)
{
  struct cp_writer file = new_file ();
  cp_write_section_records (&file, cp_text (random_below (2) ? "app" : "copy"), common_section,
                            cp_text (NULL));
  cp_write_section_records (&file, cp_text ("other"), random_section (), cp_text (NULL));
  for (size_t left = random_below (5); left > 0; left--)
    {
      if (!random_below (4))
        cp_write_mark_record (&file, random_below (3));
      if (!random_below (4))
        cp_write_memo_record (&file, CP_FIRST_MEMO + random_below (2),
                              cp_text (random_below (2) ? "memo" : ""));
      append_random_run (&file);
    }
  return cp_written (&file);
}

static struct cp_bytes
joined (struct cp_bytes a, struct cp_bytes b)
{
  struct cp_writer both = { .pool = &pool };
  cp_write_bytes (&both, a.data, a.size);
  cp_write_bytes (&both, b.data, b.size);
  return cp_written (&both);
}

static bool
any_tree_gives_one_result (void)
{
  struct cp_bytes section = random_section (), parts[PARTS], all = { 0 };
  for (size_t i = 0; i < PARTS; i++)
    all = joined (all, parts[i] = random_file (section));
  for (size_t left = PARTS; left > 1; left--)
    {
      size_t taken = random_below (left), other = random_below (left - 1);
      struct cp_bytes part = parts[taken];
      parts[taken] = parts[left - 1];
      parts[other] = fold (joined (part, parts[other]));
    }
  EXPECT (parts[0].size && same_bytes (parts[0], fold (all)));
  EXPECT (same_bytes (parts[0], fold (parts[0])));
  return true;
}

static bool
deferring_changes_nothing (void)
{
  struct cp_bytes section = random_section ();
  struct cp_bytes file = joined (random_file (section), random_file (section));
  struct cp_profile profile = { .pool = &pool };
  struct cp_read_options options = { .borrow = true, .defer = true };
  struct cp_writer folded = { .pool = &pool };
  EXPECT (cp_profile_read (&profile, file, &options) == CP_OK);
  EXPECT (cp_profile_write (&folded, &profile) && same_bytes (cp_written (&folded), fold (file)));
  return true;
}

static bool
weight_is_repetition (void)
{
  struct cp_bytes file = random_file (random_section ()), repeated = { 0 };
  struct cp_read_options options = { .weight = 1 + random_below (7) };
  for (size_t i = 0; i < options.weight; i++)
    repeated = joined (repeated, file);
  struct cp_profile profile = { .pool = &pool };
  struct cp_writer weighed = { .pool = &pool };
  EXPECT (cp_profile_read (&profile, file, &options) == CP_OK);
  EXPECT (cp_profile_write (&weighed, &profile));
  EXPECT (same_bytes (cp_written (&weighed), fold (repeated)));
  return true;
}

static bool
summaries_combine (void)
{
  struct cp_writer file = new_file ();
  const struct cp_run runs[] = {
    { .runs = 1, .sum_max = 10, .oldest = 50, .newest = 50, .live_id = 9, .sequence = 2 },
    { .runs = 0, .sum_max = 5, .oldest = 70, .newest = 70, .live_id = 9, .sequence = 1 },
    { .runs = 2, .sum_max = 1, .lost = true },
    { .runs = 4, .label = cp_text ("apart") },
  };
  for (size_t i = 0; i < sizeof runs / sizeof *runs; i++)
    cp_write_run_record (&file, &runs[i], NULL);
  struct cp_profile profile = { .pool = &pool };
  EXPECT (cp_profile_read (&profile, fold (cp_written (&file)), NULL) == CP_OK);
  const struct cp_run *sum = &cp_profile_add_run (&profile, &(struct cp_run){ 0 }, 1)->run;
  EXPECT (profile.groups.count == 2 && sum->runs == 3 && sum->sum_max == 16);
  EXPECT (sum->oldest == 50 && sum->newest == 70 && sum->lost);
  EXPECT (((struct cp_receipt *)cp_table_find (&profile.receipts, 9, 0))->sequence == 2);
  return true;
}

/* Twenty values start late, and then take a quarter of a stream of values seen once.  */
static bool
frequent_values_survive (void)
{
  enum
  {
    SAMPLES = 8000,
    FREQUENT = 20
  };
  struct cp_counts counts = { .pool = &pool };
  struct cp_function *function = cp_counts_function (&counts, 1, 0);
  uint64_t truth[FREQUENT] = { 0 }, base = random_word ();
  for (size_t i = 0; i < SAMPLES; i++)
    {
      uint64_t offset
          = i > SAMPLES / 4 && !random_below (4) ? random_below (FREQUENT) : random_word ();
      if (offset < FREQUENT)
        truth[offset]++;
      cp_counts_add_top (&counts, function, CP_TOP_VALUE, 0, base + offset, 1);
      cp_counts_add_total (&counts, function, CP_TOP_VALUE, 0, 1, false);
    }
  struct cp_top *top = cp_vector_site (cp_function_vector (function, CP_TOP_VALUE), 0);
  cp_top_trim (top, CP_TOP_IN_GCDA);
  EXPECT (top->length == CP_TOP_IN_GCDA && top->lossy && top->total == SAMPLES);
  size_t found = 0;
  for (size_t i = 0; i < top->length; i++)
    if (top->pairs[i].value - base < FREQUENT)
      {
        uint64_t count = truth[top->pairs[i].value - base];
        EXPECT (top->pairs[i].count <= count && top->pairs[i].count >= count * 3 / 4);
        found++;
      }
  EXPECT (found == FREQUENT);
  return true;
}

static bool
memory_ignores_repetition (void)
{
  struct cp_bytes file = random_file (random_section ());
  struct cp_profile profile = { .pool = &pool };
  EXPECT (cp_profile_read (&profile, file, NULL) == CP_OK);
  /* A table that has just filled grows at its next use.  */
  EXPECT (cp_profile_read (&profile, file, NULL) == CP_OK);
  const unsigned char *used = pool.next;
  for (int i = 0; i < 50; i++)
    EXPECT (cp_profile_read (&profile, file, NULL) == CP_OK);
  EXPECT (pool.next == used);
  return true;
}

static bool
lack_of_memory_is_reported (void)
{
  struct cp_bytes file = fold (random_file (random_section ()));
  static uint64_t buffer[1 << 14];
  out_of_memory = true;
  for (size_t size = 0; size < sizeof buffer; size += 8)
    {
      memset (buffer, 0, size);
      struct cp_pool small = cp_pool_over (buffer, size);
      struct cp_profile profile = { .pool = &small };
      struct cp_writer folded = { .pool = &small };
      if (cp_profile_read (&profile, file, NULL) == CP_OK && cp_profile_write (&folded, &profile))
        return same_bytes (cp_written (&folded), file);
    }
  return refuted (__FILE__, __LINE__, "the buffer is large enough");
}

void
check_merging (void)
{
  check ("every kind merges as a plain model does", sums_match_model, 150);
  check ("any order and grouping of folds gives the same bytes", any_tree_gives_one_result, 200);
  check ("decoding one group at a time gives them too", deferring_changes_nothing, 200);
  check ("a weight equals repetition", weight_is_repetition, 200);
  check ("summaries and receipts combine", summaries_combine, 1);
  check ("a crowded site keeps its total and frequent values", frequent_values_survive, 20);
  check ("memory does not grow with the number of runs", memory_ignores_repetition, 30);
  check ("running out of memory anywhere is reported", lack_of_memory_is_reported, 3);
}
