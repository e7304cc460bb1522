/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "checker.h"

/* Taking a function's shape from a descriptor means reading those before it, so units are indexed
   when first met.  */
struct unit_index
{
  uint64_t hash, zero;
  struct cp_descriptor descriptor;
  const unsigned char **functions;
};

struct checker
{
  const struct cp_profile *profile;
  struct cp_pool pool;
  struct cp_table units, memberships, described_modules;
  uint64_t last_key[3];
  struct cp_function_shape last_shape;
};

struct checker *
checker_new (const struct cp_profile *profile)
{
  struct checker *checker = g_new0 (struct checker, 1);
  checker->profile = profile;
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    {
      if (cp_profile_describes (profile, module->id))
        cp_table_get (&checker->described_modules, &checker->pool, module->id, 0, KEY_ONLY);
      for (size_t i = 0; i < cp_module_size (module); i++)
        cp_table_get (&checker->memberships, &checker->pool, module->id,
                      cp_module_member (module, i).unit_hash, KEY_ONLY);
    }
  return checker;
}

void
checker_free (struct checker *checker)
{
  cp_pool_release (&checker->pool);
  g_free (checker);
}

static const struct unit_index *
index_unit (struct checker *checker, const struct cp_unit *unit)
{
  struct unit_index *index
      = cp_table_get (&checker->units, &checker->pool, unit->hash, 0, sizeof *index);
  if (index->functions)
    return index;
  index->descriptor = unit_descriptor (unit);
  index->descriptor.flows = cp_reader_over (cp_text (NULL));
  struct cp_descriptor rest = index->descriptor;
  index->functions
      = cp_pool_allocate (&checker->pool, (rest.function_count + 1) * sizeof *index->functions);
  struct cp_function_shape shape;
  for (const unsigned char **next = index->functions;
       *next = rest.functions.next, cp_descriptor_next (&rest, &shape);)
    next++;
  return index;
}

uint32_t
checker_length (struct checker *checker, uint64_t module_id, uint64_t unit_hash, uint64_t function,
                unsigned kind)
{
  const uint64_t key[] = { module_id, unit_hash, function };
  if (memcmp (key, checker->last_key, sizeof key) == 0)
    return checker->last_shape.lengths[kind];
  memcpy (checker->last_key, key, sizeof key);
  checker->last_shape = (struct cp_function_shape){ 0 };
  const struct cp_unit *unit = find_unit (checker->profile, unit_hash);
  const struct unit_index *index
      = unit && cp_table_find (&checker->memberships, module_id, unit_hash)
            ? index_unit (checker, unit)
            : NULL;
  if (index && function < index->descriptor.function_count)
    {
      struct cp_descriptor rest = index->descriptor;
      rest.functions.next = index->functions[function];
      cp_descriptor_next (&rest, &checker->last_shape);
    }
  return checker->last_shape.lengths[kind];
}

static bool
fits (struct checker *checker, uint64_t module_id, const struct cp_function *function)
{
  for (const struct cp_vector *vector = function->vectors; vector; vector = vector->next)
    if (cp_vector_used (vector)
        > checker_length (checker, module_id, function->unit_hash, function->index, vector->kind))
      return false;
  return true;
}

const char *
check_group (struct checker *checker, struct cp_group *group)
{
  uint64_t module_id = group->run.module_id;
  const char *problem = NULL;
  CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
    {
      bool fitting = fits (checker, module_id, function);
      if (!fitting)
        problem = "a run has counts that do not fit its program";
      /* One that is all zero could belong anywhere.  */
      if (!fitting || !function_ran (function))
        function->vectors = NULL;
    }
  if (!find_module (checker->profile, module_id))
    return "the description of a program is missing, so its runs cannot be used";
  if (!cp_table_find (&checker->described_modules, module_id, 0))
    return "the description of a unit is missing, so its counts cannot be used";
  return problem;
}

bool
profile_is_described (const struct cp_profile *profile)
{
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    if (!cp_profile_describes (profile, module->id))
      return false;
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (!find_module (profile, group->run.module_id))
      return false;
  return true;
}
