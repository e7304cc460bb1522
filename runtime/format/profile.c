/* Adding to a profile in memory.  Where two additions disagree, the choice depends on their
   content and never on their order.  SPDX-License-Identifier: MIT-0  */
#include "profile.h"
#include "abi/sections.h"

static struct cp_bytes
keep (const struct cp_profile *profile, struct cp_bytes bytes)
{
  return profile->borrowing ? bytes : cp_bytes_copy (profile->pool, bytes);
}

struct cp_unit *
cp_profile_add_unit (struct cp_profile *profile, struct cp_bytes descriptor)
{
  struct cp_descriptor parsed;
  if (!cp_descriptor_parse (&parsed, descriptor))
    return NULL;
  struct cp_unit *unit
      = cp_table_get (&profile->units, profile->pool, parsed.hash, 0, sizeof *unit);
  /* The longer one has flows, which an imported unit lacks.  */
  if (unit && cp_bytes_compare (descriptor, unit->descriptor) > 0)
    unit->descriptor = keep (profile, descriptor);
  return profile->pool->failed ? NULL : unit;
}

void
cp_profile_add_names (struct cp_profile *profile, uint64_t unit_hash, struct cp_bytes names)
{
  struct cp_unit *unit = cp_table_find (&profile->units, unit_hash, 0);
  if (unit && cp_bytes_compare (names, unit->names) > 0)
    unit->names = keep (profile, names);
}

uint64_t
cp_members_id (struct cp_bytes members)
{
  const struct cp_member *member = (const struct cp_member *)members.data;
  uint64_t id = 0;
  for (size_t i = 0; i < members.size / sizeof *member; i++)
    id += cp_unit_key (member[i].unit_hash, member[i].stamp);
  return id ? id : 1;
}

static bool
in_order (const struct cp_member *members, size_t count)
{
  for (size_t i = 1; i < count; i++)
    if (members[i - 1].unit_hash == members[i].unit_hash
            ? members[i - 1].stamp > members[i].stamp
            : members[i - 1].unit_hash > members[i].unit_hash)
      return false;
  return true;
}

/* Link order is no part of a module's identity.  */
static struct cp_bytes
keep_sorted (const struct cp_profile *profile, struct cp_bytes bytes)
{
  const struct cp_member *members = (const struct cp_member *)bytes.data;
  size_t count = bytes.size / sizeof *members;
  if (in_order (members, count))
    return keep (profile, bytes);

  struct cp_pool scratch = { 0 };
  struct cp_table table = { 0 };
  for (size_t i = 0; i < count; i++)
    cp_table_get (&table, &scratch, members[i].unit_hash, (uint64_t)members[i].stamp << 32 | i,
                  2 * sizeof (uint64_t));
  struct cp_writer sorted = { .pool = profile->pool };
  cp_writer_reserve (&sorted, bytes.size);
  for (void **next = cp_table_sorted (&table, &scratch); next && *next; next++)
    {
      const uint64_t *key = *next;
      cp_write_member (&sorted, key[0], key[1] >> 32);
    }
  profile->pool->failed |= scratch.failed;
  cp_pool_release (&scratch);
  return cp_written (&sorted);
}

struct cp_module *
cp_profile_add_module (struct cp_profile *profile, struct cp_bytes path, struct cp_bytes members)
{
  struct cp_module *module
      = cp_table_get (&profile->modules, profile->pool, cp_members_id (members), 0, sizeof *module);
  if (!module)
    return NULL;
  if (!module->path.data)
    module->members = keep_sorted (profile, members);
  if (!module->path.data
      || (path.size && (!module->path.size || cp_bytes_compare (path, module->path) < 0)))
    module->path = cp_bytes_copy (profile->pool, path);
  return profile->pool->failed ? NULL : module;
}

struct cp_module *
cp_profile_add_section (struct cp_profile *profile, struct cp_bytes path, struct cp_bytes section)
{
  struct cp_writer members = { .pool = profile->pool };
  struct cp_reader reader = cp_reader_over (section);
  for (struct cp_unit_entry entry; cp_unit_entry_next (&reader, &entry);)
    {
      const struct cp_unit *unit = cp_profile_add_unit (profile, entry.descriptor);
      if (!unit || unit->hash != entry.hash)
        return NULL;
      cp_write_member (&members, entry.hash, entry.stamp);
    }
  return reader.failed ? NULL : cp_profile_add_module (profile, path, cp_written (&members));
}

static void
reach_generation (struct cp_profile *profile, uint64_t generation)
{
  if (profile->generation < generation)
    profile->generation = generation;
}

static struct cp_group *
group_of (struct cp_profile *profile, const struct cp_run *run)
{
  for (uint64_t key = cp_run_key_hash (run);; key++)
    {
      struct cp_group *group
          = cp_table_get (&profile->groups, profile->pool, run->module_id, key, sizeof *group);
      if (group && !group->counts.pool)
        {
          group->counts.pool = profile->pool;
          group->run = cp_copy_run_key (profile->pool, run);
        }
      if (profile->pool->failed)
        return NULL;
      if (cp_same_run_key (&group->run, run))
        return group;
    }
}

struct cp_group *
cp_profile_add_run (struct cp_profile *profile, const struct cp_run *run, uint64_t weight)
{
  struct cp_group *group = group_of (profile, run);
  if (!group)
    return NULL;
  reach_generation (profile, run->generation);
  struct cp_run *sum = &group->run;
  sum->runs = cp_saturating_add (sum->runs, cp_saturating_multiply (run->runs, weight));
  sum->sum_max = cp_saturating_add (sum->sum_max, cp_saturating_multiply (run->sum_max, weight));
  sum->oldest = cp_combine (CP_EARLIEST, sum->oldest, run->oldest);
  if (sum->newest < run->newest)
    sum->newest = run->newest;
  sum->lost |= run->lost;
  return group;
}

struct cp_memo *
cp_profile_add_memo (struct cp_profile *profile, uint64_t generation, unsigned type,
                     struct cp_bytes body)
{
  reach_generation (profile, generation);
  for (uint64_t key = cp_hash (body.data, body.size) + type;; key++)
    {
      struct cp_memo *memo
          = cp_table_get (&profile->memos, profile->pool, generation, key, sizeof *memo);
      if (memo && !memo->type)
        {
          memo->type = type;
          memo->body = keep (profile, body);
        }
      if (!memo || profile->pool->failed)
        return NULL;
      if (memo->type == type && cp_bytes_compare (memo->body, body) == 0)
        return memo;
    }
}

void
cp_profile_add_receipt (struct cp_profile *profile, uint64_t live_id, uint64_t part,
                        uint64_t sequence)
{
  struct cp_receipt *receipt
      = live_id ? cp_table_get (&profile->receipts, profile->pool, live_id, part, sizeof *receipt)
                : NULL;
  if (receipt && receipt->sequence < sequence)
    receipt->sequence = sequence;
}

uint64_t
cp_profile_sequence (const struct cp_profile *profile, uint64_t live_id, uint64_t part)
{
  const struct cp_receipt *receipt = cp_table_find (&profile->receipts, live_id, CP_WHOLE_FILE);
  if (!receipt || receipt->sequence != CP_FINAL_SEQUENCE)
    receipt = cp_table_find (&profile->receipts, live_id, part);
  return receipt ? receipt->sequence : 0;
}

bool
cp_profile_describes (const struct cp_profile *profile, uint64_t module_id)
{
  const struct cp_module *module = cp_table_find (&profile->modules, module_id, 0);
  for (size_t i = 0; module && i < cp_module_size (module); i++)
    if (!cp_table_find (&profile->units, cp_module_member (module, i).unit_hash, 0))
      return false;
  return module != NULL;
}
