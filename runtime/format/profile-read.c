/* Decoding records into a profile.  Each reader returns false if its record is malformed.
   SPDX-License-Identifier: MIT-0  */
#include "profile-read.h"

static struct cp_bytes
read_rest (struct cp_reader *reader)
{
  return cp_read_bytes (reader, cp_reader_left (reader));
}

static bool
read_unit (struct cp_profile *profile, struct cp_reader *reader)
{
  uint64_t hash = cp_read_u64 (reader);
  struct cp_bytes descriptor = read_rest (reader);
  const struct cp_unit *unit = cp_table_find (&profile->units, hash, 0);
  if (!unit || cp_bytes_compare (descriptor, unit->descriptor) != 0)
    unit = cp_profile_add_unit (profile, descriptor);
  return unit && unit->hash == hash;
}

static bool
read_names (struct cp_profile *profile, struct cp_reader *reader)
{
  uint64_t hash = cp_read_u64 (reader);
  cp_profile_add_names (profile, hash, read_rest (reader));
  return !reader->failed;
}

static bool
read_module (struct cp_profile *profile, struct cp_reader *reader)
{
  struct cp_bytes path = cp_read_string (reader);
  struct cp_bytes members = read_rest (reader);
  return !reader->failed && members.size % sizeof (struct cp_member) == 0
         && cp_profile_add_module (profile, path, members);
}

static bool
defer_counts (struct cp_group *group, struct cp_bytes counts, bool borrow)
{
  struct cp_deferred *deferred = cp_pool_allocate (group->counts.pool, sizeof *deferred);
  if (!deferred)
    return false;
  deferred->counts = borrow ? counts : cp_bytes_copy (group->counts.pool, counts);
  *(group->last_deferred ? &group->last_deferred->next : &group->first_deferred) = deferred;
  group->last_deferred = deferred;
  return true;
}

static bool
read_run (struct cp_profile *profile, struct cp_reader *reader, uint64_t generation,
          const struct cp_read_options *options)
{
  struct cp_run run;
  if (!cp_read_run_head (reader, &run))
    return false;
  run.generation = generation;
  cp_profile_add_receipt (profile, run.live_id, run.part, run.sequence);
  if (options->select && !options->select (options->context, &run))
    return true;
  uint64_t weight = options->weight ? options->weight : 1;
  struct cp_group *group = cp_profile_add_run (profile, &run, weight);
  struct cp_bytes counts = read_rest (reader);
  return group
         && (options->defer ? defer_counts (group, counts, options->borrow)
                            : cp_counts_read (&group->counts, counts, weight));
}

static bool
read_receipt (struct cp_profile *profile, struct cp_reader *reader)
{
  struct cp_receipt receipt;
  if (!cp_read_receipt (reader, &receipt))
    return false;
  cp_profile_add_receipt (profile, receipt.live_id, receipt.part, receipt.sequence);
  return true;
}

static bool
read_mark (struct cp_profile *profile, struct cp_reader *reader, uint64_t *generation)
{
  uint64_t number = cp_read_varint (reader);
  if (!cp_reader_finished (reader))
    return false;
  *generation = number;
  if (profile->generation < number)
    profile->generation = number;
  return true;
}

static void
add_loss (struct cp_loss *sum, const struct cp_loss *loss)
{
  sum->torn = cp_saturating_add (sum->torn, loss->torn);
  sum->damaged = cp_saturating_add (sum->damaged, loss->damaged);
  sum->bytes = cp_saturating_add (sum->bytes, loss->bytes);
  sum->missing = cp_saturating_add (sum->missing, loss->missing);
}

static bool
read_loss (struct cp_profile *profile, struct cp_reader *reader,
           const struct cp_read_options *options)
{
  struct cp_loss loss;
  loss.torn = cp_read_varint (reader);
  loss.damaged = cp_read_varint (reader);
  loss.bytes = cp_read_varint (reader);
  loss.missing = cp_read_varint (reader);
  if (!cp_reader_finished (reader))
    return false;
  add_loss (&profile->loss, &loss);
  if (options->inherited)
    options->inherited (options->context, &loss);
  return true;
}

static bool
read_record (struct cp_profile *profile, const struct cp_record *record, uint64_t *generation,
             const struct cp_read_options *options)
{
  struct cp_reader reader = cp_reader_over (record->body);
  switch (record->type)
    {
    case CP_RECORD_UNIT:
      return read_unit (profile, &reader);
    case CP_RECORD_MODULE:
      return read_module (profile, &reader);
    case CP_RECORD_RUN:
      return read_run (profile, &reader, *generation, options);
    case CP_RECORD_RECEIPT:
      return read_receipt (profile, &reader);
    case CP_RECORD_LOSS:
      return read_loss (profile, &reader, options);
    case CP_RECORD_NAMES:
      return read_names (profile, &reader);
    case CP_RECORD_MARK:
      return read_mark (profile, &reader, generation);
    default:
      return record->type >= CP_FIRST_MEMO
             && cp_profile_add_memo (profile, *generation, record->type, record->body);
    }
}

enum cp_status
cp_profile_read (struct cp_profile *profile, struct cp_bytes file,
                 const struct cp_read_options *options)
{
  const struct cp_read_options defaults = { 0 };
  if (!options)
    options = &defaults;
  struct cp_scan scan;
  enum cp_status status = cp_scan_start (&scan, file);
  if (status != CP_OK)
    return status;

  struct cp_header header;
  if (!profile->id && cp_header_parse (&header, file) != CP_FOREIGN)
    profile->id = header.id;
  profile->borrowing = options->borrow;
  uint64_t generation = 0;
  size_t headers = 0;
  for (struct cp_record record; cp_scan_next (&scan, &record);)
    {
      if (record.damage == CP_WHOLE && record.type > CP_RECORD_MARK && record.type < CP_FIRST_MEMO)
        {
          status = CP_NEWER;
          break;
        }
      if (headers != scan.headers)
        generation = 0;
      headers = scan.headers;
      if (record.damage == CP_WHOLE && !read_record (profile, &record, &generation, options))
        record.damage = CP_MALFORMED;
      if (profile->pool->failed)
        break;
      if (record.damage == CP_WHOLE)
        continue;
      bool torn = record.damage == CP_TORN;
      add_loss (&profile->loss, &(struct cp_loss){ torn, !torn, record.size, 0 });
      if (options->skipped)
        options->skipped (options->context, &record);
    }
  profile->borrowing = false;
  return profile->pool->failed ? CP_NO_MEMORY : status;
}
