/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "decoding.h"
#include "checker.h"
#include "format/counts-encoding.h"

struct chosen_unit
{
  uint64_t hash, zero;
  uint32_t count;
  bool functions[];
};

struct choice
{
  struct cp_table units, memberships;
  uint64_t module_id, unit_hash; /* Of the last question.  */
  const struct chosen_unit *unit;
};

struct shared_group
{
  uint64_t module_id, program_hash;
  struct cp_group *group;
};

static void
choose_functions (struct choice *choice, struct cp_pool *pool, const struct cp_unit *unit,
                  function_chooser *choose, void *data)
{
  const struct cp_descriptor descriptor = unit_descriptor (unit);
  uint64_t signature = descriptor_signature (&descriptor);
  struct chosen_unit *chosen = cp_table_get (&choice->units, pool, unit->hash, 0,
                                             sizeof *chosen + descriptor.function_count);
  struct cp_descriptor rest = descriptor;
  for (struct cp_function_shape shape; cp_descriptor_next (&rest, &shape); chosen->count++)
    chosen->functions[chosen->count]
        = !choose || choose (&descriptor, signature, chosen->count, &shape, data);
}

/* Encoded counts keep the units that a copy of their module has left out.  A function that its unit
   lacks is taken, so that the check finds it.  */
static bool
is_chosen (void *context, uint64_t unit_hash, uint32_t function)
{
  struct choice *choice = context;
  if (choice->unit_hash != unit_hash)
    choice->unit
        = cp_table_find (&choice->memberships, choice->module_id, choice->unit_hash = unit_hash)
              ? cp_table_find (&choice->units, unit_hash, 0)
              : NULL;
  return choice->unit && (function >= choice->unit->count || choice->unit->functions[function]);
}

static struct cp_group *
first_of_program (struct cp_table *firsts, struct cp_pool *pool, struct cp_group *group)
{
  struct shared_group *first
      = cp_table_get (firsts, pool, group->run.module_id,
                      cp_hash (group->run.program.data, group->run.program.size), sizeof *first);
  return first->group = first->group ?: group;
}

static const char *
check_groups (struct cp_profile *profile)
{
  struct checker *checker = checker_new (profile);
  const char *problem = NULL;
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (!problem)
      problem = check_group (checker, group);
  checker_free (checker);
  return problem;
}

bool
decode_counts (struct cp_profile *profile, function_chooser *choose, void *data,
               bool ignores_labels, GError **error)
{
  struct cp_pool pool = { 0 };
  struct choice choice = { 0 };
  struct cp_table firsts = { 0 };
  CP_FOR_EACH (struct cp_unit, unit, &profile->units)
    choose_functions (&choice, &pool, unit, choose, data);
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    for (size_t i = 0; i < cp_module_size (module); i++)
      cp_table_get (&choice.memberships, &pool, module->id, cp_module_member (module, i).unit_hash,
                    KEY_ONLY);

  bool is_well_formed = true, has_decoded = false;
  size_t done = 0;
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      choice.module_id = group->run.module_id;
      choice.unit_hash = 0;
      CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
        if (!is_chosen (&choice, function->unit_hash, function->index))
          function->vectors = NULL;
      struct cp_group *target = ignores_labels ? first_of_program (&firsts, &pool, group) : group;
      for (const struct cp_deferred *next = group->first_deferred; next; next = next->next)
        is_well_formed
            &= cp_counts_read_some (&target->counts, next->counts, 1, is_chosen, &choice);
      has_decoded |= group->first_deferred != NULL;
      group->first_deferred = group->last_deferred = NULL;
      progress ("reading runs", ++done, profile->groups.count);
    }
  cp_pool_release (&pool);
  const char *problem = !is_well_formed ? "a run's counts are malformed"
                        : has_decoded   ? check_groups (profile)
                                        : NULL;
  return !problem
         || set_error (error, "use '--skip-damaged' to go on with what is whole", "%s", problem);
}
