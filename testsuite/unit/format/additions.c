/* What a fold must keep apart or carry along: keys, generations, memos and the profile's id.  */
#include "support.h"

#define GENERATIONS 6

static bool
read_folded (struct cp_profile *profile, const struct cp_writer *file)
{
  *profile = (struct cp_profile){ .pool = &pool };
  return cp_profile_read (profile, fold (cp_written (file)), NULL) == CP_OK;
}

static bool
each_field_is_in_the_key (void)
{
  const struct cp_bytes text = cp_text ("x");
  const struct cp_run keys[] = { { .module_id = 1 },  { .label = text },     { .variables = text },
                                 { .prefix = text },  { .prefix_strip = 1 }, { .directory = text },
                                 { .program = text }, { .extension = text }, { 0 } };
  const size_t count = sizeof keys / sizeof *keys;
  struct cp_writer file = new_file ();
  for (size_t i = 0; i < 2 * count; i++)
    {
      struct cp_run run = keys[i % count];
      run.runs = 1 + i % count;
      cp_write_run_record (&file, &run, NULL);
    }
  struct cp_profile profile;
  EXPECT (read_folded (&profile, &file) && profile.groups.count == count);
  for (size_t i = 0; i < count; i++)
    EXPECT (cp_profile_add_run (&profile, &keys[i], 1)->run.runs == 2 * (1 + i));
  return true;
}

/* Runs, memos and marks are appended, with folds at any moment.  */
static bool
generations_stay_apart (void)
{
  uint64_t runs[GENERATIONS] = { 0 }, generation = 0;
  bool has_memo[GENERATIONS] = { false };
  struct cp_writer file = new_file ();
  for (size_t left = random_below (40); left > 0; left--)
    switch (random_below (5))
      {
      case 0:
        if (generation + 1 < GENERATIONS)
          cp_write_mark_record (&file, ++generation);
        break;
      case 1:
        cp_write_memo_record (&file, 255, cp_text ("memo"));
        has_memo[generation] = true;
        break;
      case 2:
        {
          struct cp_bytes folded = fold (cp_written (&file));
          file = (struct cp_writer){ .pool = &pool };
          cp_write_bytes (&file, folded.data, folded.size);
          break;
        }
      default:
        cp_write_run_record (&file, &(struct cp_run){ .runs = 1 }, NULL);
        runs[generation]++;
      }
  struct cp_profile profile;
  EXPECT (read_folded (&profile, &file) && profile.generation == generation && profile.id == 1);
  CP_FOR_EACH (const struct cp_memo, memo, &profile.memos)
    {
      EXPECT (has_memo[memo->generation] && memo->type == 255
              && same_bytes (memo->body, cp_text ("memo")));
      has_memo[memo->generation] = false;
    }
  for (uint64_t i = 0; i < GENERATIONS; i++)
    EXPECT (!has_memo[i]
            && cp_profile_add_run (&profile, &(struct cp_run){ .generation = i }, 1)->run.runs
                   == runs[i]);
  return true;
}

static bool
header_ends_generation (void)
{
  struct cp_writer file = new_file (), second = new_file ();
  cp_write_mark_record (&file, 7);
  cp_write_run_record (&second, &(struct cp_run){ .runs = 3 }, NULL);
  cp_write_bytes (&file, second.data, second.size);
  struct cp_profile profile;
  EXPECT (read_folded (&profile, &file) && profile.generation == 7);
  EXPECT (cp_profile_add_run (&profile, &(struct cp_run){ 0 }, 1)->run.runs == 3);
  return true;
}

static bool
only_memos_may_be_unknown (void)
{
  for (unsigned type = CP_RECORD_MARK + 1; type <= 255; type++)
    {
      struct cp_writer file = new_file ();
      cp_write_memo_record (&file, type, cp_text ("from a later version"));
      struct cp_profile profile = { .pool = &pool };
      EXPECT (cp_profile_read (&profile, cp_written (&file), NULL)
              == (type < CP_FIRST_MEMO ? CP_NEWER : CP_OK));
      EXPECT (profile.memos.count == (type >= CP_FIRST_MEMO) && !profile.loss.damaged);
    }
  return true;
}

static bool
receipts_go_by_part (void)
{
  struct cp_writer file = new_file ();
  cp_write_receipt_record (&file, 5, CP_WHOLE_FILE, CP_OPEN_SEQUENCE);
  cp_write_run_record (&file, &(struct cp_run){ .live_id = 5, .part = 2, .sequence = 4 }, NULL);
  cp_write_receipt_record (&file, 5, 2, 3);
  struct cp_profile profile;
  EXPECT (read_folded (&profile, &file));
  EXPECT (cp_profile_sequence (&profile, 5, 2) == 4 && cp_profile_sequence (&profile, 5, 1) == 0);
  cp_write_receipt_record (&file, 5, CP_WHOLE_FILE, CP_FINAL_SEQUENCE);
  EXPECT (read_folded (&profile, &file)
          && cp_profile_sequence (&profile, 5, 1) == CP_FINAL_SEQUENCE);
  EXPECT (cp_profile_sequence (&profile, 6, 1) == 0);
  return true;
}

void
check_additions (void)
{
  check ("runs that differ in any field of the key stay apart", each_field_is_in_the_key, 1);
  check ("folds keep generations apart, with their memos", generations_stay_apart, 300);
  check ("a header starts generation 0 again", header_ends_generation, 1);
  check ("a record of an unknown type is carried or refused", only_memos_may_be_unknown, 1);
  check ("receipts go by part, and a final one covers all", receipts_go_by_part, 1);
}
