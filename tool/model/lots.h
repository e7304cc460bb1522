/* Taking some units out of some runs.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LOTS_H
#define TOOL_LOTS_H

#include "builds.h"

/* The runs of one module, generation and place, whatever their labels.  */
struct lot
{
  uint64_t module_id, key;
  struct cp_run run; /* The first group's, with the number of runs and the newest time of all.  */
  const struct cp_module *module;
  struct share *shares; /* One for each of the module's members.  */
};

/* A unit that goes to one .gcda file.  */
struct placed
{
  uint64_t unit_hash, place_hash;
  struct cp_descriptor descriptor;
  const char *path; /* Null if there is none.  */
  uint64_t path_hash;
};

/* What a lot counted in one unit.  */
struct share
{
  const struct placed *unit;
  uint32_t stamp;
  bool left_out; /* For the caller to set.  */
};

typedef struct lots
{
  struct cp_pool pool;
  struct cp_table table, placed; /* Of struct lot and struct placed.  */
} lots_t;

#define EACH_SHARE(share, lot)                                                                     \
  struct share *share = (lot)->shares;                                                             \
  share != (lot)->shares + cp_module_size ((lot)->module);                                         \
  share++

/* The result points into PROFILE, which describes all its modules.  */
struct lots *lots_new (const struct cp_profile *profile, const struct build_namer *);
void lots_free (struct lots *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (lots_t, lots_free)

/* A copy of PROFILE's runs in one generation, without the shares that are left out, and with only
   the modules and units that those need.  */
struct cp_profile *lots_copy_rest (const struct lots *, const struct cp_profile *profile);

/* Add to TO the description of a MODULE of FROM.  */
void profile_copy_module (struct cp_profile *to, const struct cp_profile *from,
                          const struct cp_module *module);

#endif
