/* Checking runs against their units, which the file format leaves to its reader.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CHECKER_H
#define TOOL_CHECKER_H

#include "model.h"

struct checker *checker_new (const struct cp_profile *);
void checker_free (struct checker *);

/* How many counters or sites of KIND a function has; 0 if the module has no such function.  */
uint32_t checker_length (struct checker *, uint64_t module_id, uint64_t unit_hash,
                         uint64_t function, unsigned kind);

/* Return null, or what is wrong with GROUP.  Counts that do not fit their unit are removed.  */
const char *check_group (struct checker *, struct cp_group *group);

/* Whether every module of a group and every unit of a module is there.  */
bool profile_is_described (const struct cp_profile *);

#endif
