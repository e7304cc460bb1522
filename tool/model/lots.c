/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "lots.h"

static uint64_t
lot_key (const struct cp_run *run)
{
  return cp_mix (run->generation) + run_place_hash (run);
}

static const struct placed *
place (struct lots *lots, const struct cp_unit *unit, const struct cp_run *run, uint64_t place_hash,
       const struct build_namer *namer)
{
  struct placed *placed
      = cp_table_get (&lots->placed, &lots->pool, unit->hash, place_hash, sizeof *placed);
  if (placed->descriptor.hash)
    return placed;
  placed->descriptor = unit_descriptor (unit);
  g_autofree char *name = bytes_to_string (placed->descriptor.name),
                  *path = namer->name (name, run, namer->data);
  if (path)
    {
      placed->path = (const char *)cp_bytes_copy (&lots->pool, cp_text (path)).data;
      placed->path_hash = string_hash (path);
    }
  return placed;
}

static void
start_lot (struct lots *lots, struct lot *lot, const struct cp_profile *profile,
           const struct cp_run *run, const struct build_namer *namer)
{
  lot->run = *run;
  lot->module = find_module (profile, run->module_id);
  lot->shares
      = cp_pool_allocate (&lots->pool, (cp_module_size (lot->module) + 1) * sizeof *lot->shares);
  uint64_t place_hash = run_place_hash (run);
  for (size_t i = 0; i < cp_module_size (lot->module); i++)
    {
      struct cp_member member = cp_module_member (lot->module, i);
      lot->shares[i].unit
          = place (lots, find_unit (profile, member.unit_hash), run, place_hash, namer);
      lot->shares[i].stamp = member.stamp;
    }
}

struct lots *
lots_new (const struct cp_profile *profile, const struct build_namer *namer)
{
  struct lots *lots = g_new0 (struct lots, 1);
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      const struct cp_run *run = &group->run;
      struct lot *lot
          = cp_table_get (&lots->table, &lots->pool, run->module_id, lot_key (run), sizeof *lot);
      if (!lot->module)
        start_lot (lots, lot, profile, run, namer);
      else
        lot->run.runs = cp_saturating_add (lot->run.runs, run->runs);
      lot->run.newest = MAX (lot->run.newest, run->newest);
    }
  return lots;
}

void
lots_free (struct lots *lots)
{
  cp_pool_release (&lots->pool);
  g_free (lots);
}

/* What is left of a lot.  */
struct rest
{
  uint64_t module_id, key;
  uint64_t new_module_id; /* 0 if nothing is.  */
  struct cp_table units_left_out;
};

static uint64_t
copy_module (struct cp_profile *to, const struct cp_profile *from, struct cp_bytes path,
             struct cp_bytes members)
{
  const struct cp_module *module = cp_profile_add_module (to, path, members);
  for (size_t i = 0; i < cp_module_size (module); i++)
    {
      const struct cp_unit *unit = find_unit (from, cp_module_member (module, i).unit_hash);
      if (find_unit (to, unit->hash))
        continue;
      cp_profile_add_unit (to, unit->descriptor);
      cp_profile_add_names (to, unit->hash, unit->names);
    }
  return module->id;
}

void
profile_copy_module (struct cp_profile *to, const struct cp_profile *from,
                     const struct cp_module *module)
{
  copy_module (to, from, module->path, module->members);
}

static void
copy_description (struct rest *rest, struct cp_pool *scratch, struct cp_profile *to,
                  const struct cp_profile *from, const struct lot *lot)
{
  struct cp_writer members = { .pool = scratch };
  for (EACH_SHARE (share, lot))
    if (share->left_out)
      cp_table_get (&rest->units_left_out, scratch, share->unit->unit_hash, 0, KEY_ONLY);
    else
      cp_write_member (&members, share->unit->unit_hash, share->stamp);
  if (members.size)
    rest->new_module_id = copy_module (to, from, lot->module->path, cp_written (&members));
}

static void
copy_group (struct cp_profile *to, const struct cp_group *group, const struct rest *rest)
{
  struct cp_run run = group->run;
  run.module_id = rest->new_module_id;
  run.generation = 0;
  struct cp_group *copy = cp_profile_add_run (to, &run, 1);
  struct cp_counts *counts = &copy->counts;
  group_copy_encoded (copy, group);
  CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
    if (function->vectors && !cp_table_find (&rest->units_left_out, function->unit_hash, 0))
      cp_counts_merge_function (
          counts, cp_counts_function (counts, function->unit_hash, function->index), function, 1);
}

struct cp_profile *
lots_copy_rest (const struct lots *lots, const struct cp_profile *profile)
{
  struct cp_profile *copy = profile_new ();
  struct cp_pool scratch = { 0 };
  struct cp_table rests = { 0 };
  CP_FOR_EACH (struct lot, lot, &lots->table)
    copy_description (
        cp_table_get (&rests, &scratch, lot->module_id, lot->key, sizeof (struct rest)), &scratch,
        copy, profile, lot);
  for (void **next = cp_table_sorted (&profile->groups, &scratch); *next; next++)
    {
      const struct cp_group *group = *next;
      const struct rest *rest = cp_table_find (&rests, group->run.module_id, lot_key (&group->run));
      if (rest->new_module_id)
        copy_group (copy, group, rest);
    }
  cp_pool_release (&scratch);
  return copy;
}
