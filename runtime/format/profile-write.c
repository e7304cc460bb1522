/* Encoding a profile, or the records of one append.  SPDX-License-Identifier: MIT-0  */
#include "profile.h"

/* Few buckets fill up at this load.  */
#define SLOTS_PER_MODULE 4

static void
write_unit (struct cp_writer *writer, uint64_t hash, struct cp_bytes descriptor)
{
  size_t start = cp_record_begin (writer);
  cp_write_u64 (writer, hash);
  cp_write_bytes (writer, descriptor.data, descriptor.size);
  cp_record_end (writer, start, CP_RECORD_UNIT);
}

void
cp_write_section_records (struct cp_writer *writer, struct cp_bytes path, struct cp_bytes section)
{
  struct cp_unit_entry entry;
  cp_writer_reserve (writer, section.size + section.size / 4);
  for (struct cp_reader reader = cp_reader_over (section); cp_unit_entry_next (&reader, &entry);)
    write_unit (writer, entry.hash, entry.descriptor);
  size_t start = cp_record_begin (writer);
  cp_write_string (writer, path);
  for (struct cp_reader reader = cp_reader_over (section); cp_unit_entry_next (&reader, &entry);)
    cp_write_member (writer, entry.hash, entry.stamp);
  cp_record_end (writer, start, CP_RECORD_MODULE);
}

static size_t
begin_run (struct cp_writer *writer, const struct cp_run *run)
{
  size_t start = cp_record_begin (writer);
  cp_write_u64 (writer, run->module_id);
  cp_write_string (writer, run->label);
  cp_write_string (writer, run->variables);
  cp_write_varint (writer, run->runs);
  cp_write_varint (writer, run->sum_max);
  cp_write_u64 (writer, run->newest);
  cp_write_varint (writer, run->newest - run->oldest);
  cp_write_varint (writer, run->lost);
  cp_write_varint (writer, run->live_id);
  cp_write_varint (writer, run->sequence);
  return start;
}

void
cp_write_run_record (struct cp_writer *writer, const struct cp_run *run, struct cp_counts *counts)
{
  size_t start = begin_run (writer, run);
  if (counts)
    cp_counts_write (writer, counts);
  cp_record_end (writer, start, CP_RECORD_RUN);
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
  size_t start = begin_run (writer, &group->run);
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

static void
write_receipt (struct cp_writer *writer, const struct cp_receipt *receipt)
{
  if (!receipt->sequence)
    return;
  size_t start = cp_record_begin (writer);
  cp_write_varint (writer, receipt->live_id);
  cp_write_varint (writer, receipt->sequence);
  cp_record_end (writer, start, CP_RECORD_RECEIPT);
}

static void
write_loss (struct cp_writer *writer, const struct cp_loss *loss)
{
  if (!loss->torn && !loss->damaged)
    return;
  size_t start = cp_record_begin (writer);
  cp_write_varint (writer, loss->torn);
  cp_write_varint (writer, loss->damaged);
  cp_write_varint (writer, loss->bytes);
  cp_record_end (writer, start, CP_RECORD_LOSS);
}

bool
cp_profile_write (struct cp_writer *writer, struct cp_profile *profile)
{
  void **units = cp_table_sorted (&profile->units, writer->pool);
  void **modules = cp_table_sorted (&profile->modules, writer->pool);
  void **groups = cp_table_sorted (&profile->groups, writer->pool);
  void **receipts = cp_table_sorted (&profile->receipts, writer->pool);
  if (writer->pool->failed)
    return false;

  uint32_t slot_count = CP_INITIAL_SLOTS;
  while (slot_count < SLOTS_PER_MODULE * profile->modules.count)
    slot_count *= 2;
  cp_header_write (writer, slot_count);
  for (const struct cp_unit *unit; (unit = *units++);)
    write_unit (writer, unit->hash, unit->descriptor);
  for (const struct cp_module *module; (module = *modules++);)
    {
      write_module (writer, module);
      /* Left out of the index, a module that lost a unit is described again by its next run.  */
      if (cp_profile_describes (profile, module->id))
        index_module (writer, slot_count, module->id);
    }
  while (*groups)
    write_group (writer, *groups++, &profile->loss);
  while (*receipts)
    write_receipt (writer, *receipts++);
  write_loss (writer, &profile->loss);
  cp_header_seal (writer);
  return !writer->pool->failed && !profile->pool->failed;
}
