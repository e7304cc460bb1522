/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "model.h"

struct sources sources;

struct cp_profile *
profile_new (void)
{
  struct cp_profile *profile = g_new0 (struct cp_profile, 1);
  profile->pool = g_new0 (struct cp_pool, 1);
  return profile;
}

void
profile_free (struct cp_profile *profile)
{
  cp_pool_release (profile->pool);
  g_free (profile->pool);
  g_free (profile);
}

struct cp_descriptor
unit_descriptor (const struct cp_unit *unit)
{
  struct cp_descriptor descriptor;
  cp_descriptor_parse (&descriptor, unit->descriptor);
  return descriptor;
}

struct cp_function_shape *
descriptor_shapes (const struct cp_descriptor *descriptor)
{
  struct cp_descriptor rest = *descriptor;
  struct cp_function_shape *shapes = g_new (struct cp_function_shape, rest.function_count + 1);
  for (uint32_t i = 0; i < descriptor->function_count; i++)
    cp_descriptor_next (&rest, &shapes[i]);
  return shapes;
}

uint64_t
descriptor_signature (const struct cp_descriptor *descriptor)
{
  const uint64_t parts[]
      = { descriptor->version, descriptor->checksum, descriptor->kinds,
          cp_hash (descriptor->functions.next, cp_reader_left (&descriptor->functions)) };
  return cp_hash (parts, sizeof parts);
}

struct cp_unit *
profile_add_shapes (struct cp_profile *profile, const struct cp_descriptor *descriptor,
                    const struct cp_function_shape *shapes)
{
  struct cp_pool scratch = { 0 };
  struct cp_writer writer = { .pool = &scratch };
  cp_descriptor_write (&writer, descriptor, shapes);
  struct cp_unit *unit = cp_profile_add_unit (profile, cp_written (&writer));
  cp_pool_release (&scratch);
  return unit;
}

/* Leads from the key of a unit or module to that of its copy.  */
struct copy
{
  uint64_t original, zero, key;
};

static struct cp_unit *
copy_unit (struct cp_profile *to, const struct cp_unit *unit, unit_renamer *rename, void *data)
{
  if (!rename)
    return cp_profile_add_unit (to, unit->descriptor);
  struct cp_descriptor descriptor = unit_descriptor (unit);
  g_autofree char *name = bytes_to_string (descriptor.name);
  const char *new_name = rename (&descriptor, name, data);
  if (!new_name)
    return NULL;
  if (g_str_equal (new_name, name))
    return cp_profile_add_unit (to, unit->descriptor);
  g_autofree struct cp_function_shape *shapes = descriptor_shapes (&descriptor);
  descriptor.name = cp_text (new_name);
  return profile_add_shapes (to, &descriptor, shapes);
}

static struct cp_module *
copy_module (struct cp_profile *to, const struct cp_module *module, const struct cp_table *units)
{
  g_autofree struct cp_member *members = g_new (struct cp_member, cp_module_size (module));
  size_t kept = 0;
  for (size_t i = 0; i < cp_module_size (module); i++)
    {
      struct cp_member member = cp_module_member (module, i);
      const struct copy *unit = cp_table_find (units, member.unit_hash, 0);
      if (unit)
        members[kept++] = (struct cp_member){ unit->key, member.stamp };
    }
  struct cp_bytes bytes = { (unsigned char *)members, kept * sizeof *members };
  return kept ? cp_profile_add_module (to, module->path, bytes) : NULL;
}

static void
remember_copy (struct cp_table *copies, struct cp_pool *pool, uint64_t original, uint64_t key)
{
  ((struct copy *)cp_table_get (copies, pool, original, 0, sizeof (struct copy)))->key = key;
}

void
profile_add_memos (struct cp_profile *to, const struct cp_profile *from)
{
  CP_FOR_EACH (struct cp_memo, memo, &from->memos)
    if (!memo->dropped)
      cp_profile_add_memo (to, memo->generation, memo->type, memo->body);
  to->generation = MAX (to->generation, from->generation);
}

void
group_copy_encoded (struct cp_group *to, const struct cp_group *from)
{
  for (const struct cp_deferred *next = from->first_deferred; next; next = next->next)
    {
      struct cp_deferred *copy = cp_pool_allocate (to->counts.pool, sizeof *copy);
      *copy = (struct cp_deferred){ to->first_deferred,
                                    cp_bytes_copy (to->counts.pool, next->counts) };
      to->first_deferred = copy;
      to->last_deferred = to->last_deferred ?: copy;
    }
}

void
profile_add (struct cp_profile *to, const struct cp_profile *from, uint64_t weight,
             unit_renamer *rename, void *data)
{
  struct cp_pool scratch = { 0 };
  struct cp_table units = { 0 }, modules = { 0 };
  CP_FOR_EACH (struct cp_unit, unit, &from->units)
    {
      const struct cp_unit *copy = copy_unit (to, unit, rename, data);
      if (!copy)
        continue;
      cp_profile_add_names (to, copy->hash, unit->names);
      remember_copy (&units, &scratch, unit->hash, copy->hash);
    }
  CP_FOR_EACH (struct cp_module, module, &from->modules)
    {
      const struct cp_module *copy = copy_module (to, module, &units);
      if (copy)
        remember_copy (&modules, &scratch, module->id, copy->id);
    }
  CP_FOR_EACH (struct cp_group, group, &from->groups)
    {
      const struct copy *module = cp_table_find (&modules, group->run.module_id, 0), *unit;
      if (!module)
        continue;
      struct cp_run run = group->run;
      run.module_id = module->key;
      struct cp_group *copy = cp_profile_add_run (to, &run, weight);
      struct cp_counts *counts = &copy->counts;
      group_copy_encoded (copy, group);
      CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
        if (function->vectors && (unit = cp_table_find (&units, function->unit_hash, 0)))
          cp_counts_merge_function (counts, cp_counts_function (counts, unit->key, function->index),
                                    function, weight);
    }
  profile_add_memos (to, from);
  cp_pool_release (&scratch);
}

void
profile_rewrite (struct cp_profile **profile, unit_renamer *rename, void *data)
{
  struct cp_profile *copy = profile_new ();
  profile_add (copy, *profile, 1, rename, data);
  copy->id = (*profile)->id;
  profile_free (*profile);
  *profile = copy;
}

const char *
name_in_tree (const char *name)
{
  const char *mark = strstr (name, TREE_ROOT_MARK);
  return mark ? mark + strlen (TREE_ROOT_MARK) : NULL;
}

char *
plain_name (const char *name)
{
  const char *rest = name_in_tree (name);
  if (!rest)
    return g_strdup (name);
  return g_strdup_printf ("%.*s/%s", (int)(rest - name - strlen (TREE_ROOT_MARK)), name, rest);
}

const char *
kind_name (unsigned kind)
{
  static const char *const names[] = {
#define CP_KIND(name, index, text, rule, counters) text,
#include "abi/kinds.def"
#undef CP_KIND
  };
  return names[kind];
}

bool
function_ran (const struct cp_function *function)
{
  for (const struct cp_vector *vector = function ? function->vectors : NULL; vector;
       vector = vector->next)
    if (cp_vector_used (vector) > 0)
      return true;
  return false;
}

uint64_t
function_arc_total (const struct cp_function *function)
{
  const struct cp_vector *arcs = cp_function_vector (function, CP_ARCS);
  uint64_t total = 0;
  for (size_t i = 0; arcs && i < arcs->length; i++)
    total = cp_saturating_add (total, arcs->values[i]);
  return total;
}

void
summarise_run (struct run_summary *summary, const struct cp_profile *profile,
               const struct cp_run *run)
{
  const struct cp_module *module = find_module (profile, run->module_id);
  if (!module)
    return;
  if (module_is_imported (module))
    {
      /* Every .gcda file of a program repeats the same runs.  */
      summary->runs -= summary->imported_runs;
      summary->imported_runs = MAX (summary->imported_runs, run->runs);
      summary->runs = cp_saturating_add (summary->runs, summary->imported_runs);
    }
  else
    summary->runs = cp_saturating_add (summary->runs, run->runs);
  summary->oldest = cp_combine (CP_EARLIEST, summary->oldest, run->oldest);
  summary->newest = MAX (summary->newest, run->newest);
}

struct run_summary
summarise_runs (const struct cp_profile *profile)
{
  struct run_summary summary = { 0 };
  struct cp_pool pool = { 0 };
  struct cp_table paths = { 0 };
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      const struct cp_module *module = find_module (profile, group->run.module_id);
      if (module && !module_is_imported (module))
        cp_table_get (&paths, &pool, cp_hash (module->path.data, module->path.size), 0, KEY_ONLY);
      summarise_run (&summary, profile, &group->run);
    }
  summary.binaries = paths.count;
  cp_pool_release (&pool);
  return summary;
}
