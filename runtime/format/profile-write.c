/* Encoding a profile, or the records of one append.  SPDX-License-Identifier: MIT-0  */
#include "profile-write.h"
#include "names.h"

/* Few buckets fill up at this load.  */
#define SLOTS_PER_MODULE 4

static void
write_about_unit (struct cp_writer *writer, enum cp_record_type type, uint64_t hash,
                  struct cp_bytes bytes)
{
  size_t start = cp_record_begin (writer);
  cp_write_u64 (writer, hash);
  cp_write_bytes (writer, bytes.data, bytes.size);
  cp_record_end (writer, start, type);
}

void
cp_write_section_records (struct cp_writer *writer, struct cp_bytes path, struct cp_bytes units,
                          struct cp_bytes names)
{
  struct cp_unit_entry entry;
  cp_writer_reserve (writer, (units.size + names.size) / 4 * 5);
  for (struct cp_reader reader = cp_reader_over (units); cp_unit_entry_next (&reader, &entry);)
    write_about_unit (writer, CP_RECORD_UNIT, entry.hash, entry.descriptor);
  for (struct cp_reader reader = cp_reader_over (names);
       cp_names_entry_next (&reader, &entry.hash, &names);)
    write_about_unit (writer, CP_RECORD_NAMES, entry.hash, names);
  size_t start = cp_record_begin (writer);
  cp_write_string (writer, path);
  for (struct cp_reader reader = cp_reader_over (units); cp_unit_entry_next (&reader, &entry);)
    cp_write_member (writer, entry.hash, entry.stamp);
  cp_record_end (writer, start, CP_RECORD_MODULE);
}

void
cp_write_mark_record (struct cp_writer *writer, uint64_t generation)
{
  size_t start = cp_record_begin (writer);
  cp_write_varint (writer, generation);
  cp_record_end (writer, start, CP_RECORD_MARK);
}

void
cp_write_memo_record (struct cp_writer *writer, unsigned type, struct cp_bytes body)
{
  size_t start = cp_record_begin (writer);
  cp_write_bytes (writer, body.data, body.size);
  cp_record_end (writer, start, type);
}

static void
write_deferred_sum (struct cp_writer *writer, const struct cp_deferred *deferred,
                    struct cp_loss *loss)
{
  struct cp_pool scratch = { 0 };
  struct cp_counts sum = { .pool = &scratch };
  for (; deferred; deferred = deferred->next)
    if (!cp_counts_read (&sum, deferred->counts, 1))
      {
        loss->damaged++;
        loss->bytes += deferred->counts.size;
      }
  cp_counts_write (writer, &sum);
  cp_pool_release (&scratch);
}

static void
write_group (struct cp_writer *writer, struct cp_group *group, struct cp_loss *loss)
{
  const struct cp_deferred *deferred = group->first_deferred;
  size_t start = cp_record_begin (writer);
  cp_write_run_head (writer, &group->run);
  if (!deferred)
    cp_counts_write (writer, &group->counts);
  else if (!deferred->next)
    cp_write_bytes (writer, deferred->counts.data, deferred->counts.size);
  else
    write_deferred_sum (writer, deferred, loss);
  cp_record_end (writer, start, CP_RECORD_RUN);
}

static void
write_module (struct cp_writer *writer, const struct cp_module *module)
{
  size_t start = cp_record_begin (writer);
  cp_write_string (writer, module->path);
  cp_write_bytes (writer, module->members.data, module->members.size);
  cp_record_end (writer, start, CP_RECORD_MODULE);
}

static void
index_module (struct cp_writer *writer, uint32_t slot_count, uint64_t id)
{
  if (writer->pool->failed)
    return;
  unsigned char *bucket = writer->data + cp_bucket_offset (slot_count, id);
  __builtin_memcpy (bucket + cp_bucket_slot (bucket, id), &id, sizeof id);
}

/* A group's place in the file.  */
struct ranked_group
{
  uint64_t generation, rank;
  struct cp_group *group;
};

static void **
groups_by_generation (const struct cp_profile *profile, struct cp_pool *pool)
{
  struct cp_table table = { 0 };
  void **groups = cp_table_sorted (&profile->groups, pool);
  for (size_t rank = 0; groups && groups[rank]; rank++)
    {
      struct cp_group *group = groups[rank];
      struct ranked_group *ranked
          = cp_table_get (&table, pool, group->run.generation, rank, sizeof *ranked);
      if (ranked)
        ranked->group = group;
    }
  return cp_table_sorted (&table, pool);
}

static void
enter_generation (struct cp_writer *writer, uint64_t *current, uint64_t generation)
{
  if (*current < generation)
    cp_write_mark_record (writer, *current = generation);
}

/* GROUPS and MEMOS are in order of generation.  */
static void
write_generations (struct cp_writer *writer, struct cp_profile *profile, void **groups,
                   void **memos)
{
  uint64_t current = 0;
  while (*groups || *memos)
    {
      const struct ranked_group *ranked = *groups;
      const struct cp_memo *memo = *memos;
      if (ranked && (!memo || ranked->generation < memo->generation))
        {
          enter_generation (writer, &current, ranked->generation);
          write_group (writer, ranked->group, &profile->loss);
          groups++;
          continue;
        }
      if (!memo->dropped)
        {
          enter_generation (writer, &current, memo->generation);
          cp_write_memo_record (writer, memo->type, memo->body);
        }
      memos++;
    }
  enter_generation (writer, &current, profile->generation);
}

static void
write_loss (struct cp_writer *writer, const struct cp_loss *loss)
{
  if (!loss->torn && !loss->damaged && !loss->missing)
    return;
  size_t start = cp_record_begin (writer);
  cp_write_varint (writer, loss->torn);
  cp_write_varint (writer, loss->damaged);
  cp_write_varint (writer, loss->bytes);
  cp_write_varint (writer, loss->missing);
  cp_record_end (writer, start, CP_RECORD_LOSS);
}

bool
cp_profile_write (struct cp_writer *writer, struct cp_profile *profile)
{
  void **units = cp_table_sorted (&profile->units, writer->pool);
  void **modules = cp_table_sorted (&profile->modules, writer->pool);
  void **groups = groups_by_generation (profile, writer->pool);
  void **memos = cp_table_sorted (&profile->memos, writer->pool);
  void **receipts = cp_table_sorted (&profile->receipts, writer->pool);
  if (writer->pool->failed)
    return false;

  uint32_t slot_count = CP_INITIAL_SLOTS;
  while (slot_count < SLOTS_PER_MODULE * profile->modules.count)
    slot_count *= 2;
  cp_header_write (writer, slot_count, profile->id);
  for (const struct cp_unit *unit; (unit = *units++);)
    {
      write_about_unit (writer, CP_RECORD_UNIT, unit->hash, unit->descriptor);
      if (unit->names.size)
        write_about_unit (writer, CP_RECORD_NAMES, unit->hash, unit->names);
    }
  for (const struct cp_module *module; (module = *modules++);)
    {
      write_module (writer, module);
      /* Left out of the index, a module that lost a unit is described again by its next run.  */
      if (cp_profile_describes (profile, module->id))
        index_module (writer, slot_count, module->id);
    }
  write_generations (writer, profile, groups, memos);
  for (const struct cp_receipt *receipt; (receipt = *receipts++);)
    if (receipt->sequence)
      cp_write_receipt_record (writer, receipt->live_id, receipt->part, receipt->sequence);
  write_loss (writer, &profile->loss);
  cp_header_seal (writer);
  return !writer->pool->failed && !profile->pool->failed;
}
