/* What the tool adds to the profile model of runtime/format.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_MODEL_H
#define TOOL_MODEL_H

#include "support/diagnostics.h"
#include "support/errors.h"
#include "format/profile-read.h"
#include "format/profile-write.h"
#include "abi/sections.h"

/* In the name of a unit read from a .gcda file, this joins the tree's root to the rest.  The name
   still leads to the file, and the rest identifies the unit in other trees.  */
#define TREE_ROOT_MARK "//.//"

/* A .gcda file has a summary of its own, so each becomes a module, with this for a path.  */
#define IMPORTED_MODULE_PATH "(.gcda files)"

/* In the tool, a pool never fails to allocate.  */
struct cp_profile *profile_new (void);
void profile_free (struct cp_profile *);

/* Gives the name that a unit should have in a copy, or null to leave the unit out.  */
typedef const char *unit_renamer (const struct cp_descriptor *, const char *name, void *data);

/* Add FROM to TO, WEIGHT times over, leaving out what FROM does not describe.  RENAME may be null.
 */
void profile_add (struct cp_profile *to, const struct cp_profile *from, uint64_t weight,
                  unit_renamer *rename, void *data);

/* The part of that which carries memos and the generation along.  */
void profile_add_memos (struct cp_profile *to, const struct cp_profile *from);

/* The part that carries along counts that are still encoded, whatever the weight and names.  */
void group_copy_encoded (struct cp_group *to, const struct cp_group *from);

/* Replace *PROFILE by such a copy.  */
void profile_rewrite (struct cp_profile **profile, unit_renamer *rename, void *data);

struct cp_descriptor unit_descriptor (const struct cp_unit *);

/* A new array of the descriptor's functions.  */
struct cp_function_shape *descriptor_shapes (const struct cp_descriptor *);

/* Equal for two units exactly if their counters can be added, whatever their names.  */
uint64_t descriptor_signature (const struct cp_descriptor *);

struct cp_unit *profile_add_shapes (struct cp_profile *, const struct cp_descriptor *,
                                    const struct cp_function_shape *);

/* The part of NAME below its tree's root, or null if the unit did not come from a tree.  */
const char *name_in_tree (const char *name);

/* A new copy of NAME without the root's mark.  */
char *plain_name (const char *name);

const char *kind_name (unsigned kind);

/* FUNCTION may be null.  */
bool function_ran (const struct cp_function *function);
uint64_t function_arc_total (const struct cp_function *function);

/* What has been loaded so far: profile files, and the side files that added to them.  */
extern struct sources
{
  size_t profiles, running, killed;
} sources;

struct run_summary
{
  uint64_t runs, imported_runs, oldest, newest;
  size_t binaries; /* Only from summarise_runs.  A process is one run of each that it loads.  */
};

void summarise_run (struct run_summary *, const struct cp_profile *, const struct cp_run *);
struct run_summary summarise_runs (const struct cp_profile *);

static inline char *
bytes_to_string (struct cp_bytes bytes)
{
  return g_strndup (bytes.size ? (const char *)bytes.data : "", bytes.size);
}

static inline bool
all_zero (const unsigned char *bytes, size_t size)
{
  return size == 0 || (bytes[0] == 0 && memcmp (bytes, bytes + 1, size - 1) == 0);
}

static inline uint64_t
string_hash (const char *text)
{
  return cp_hash (text, strlen (text));
}

static inline struct cp_module *
find_module (const struct cp_profile *profile, uint64_t id)
{
  return cp_table_find (&profile->modules, id, 0);
}

static inline struct cp_unit *
find_unit (const struct cp_profile *profile, uint64_t hash)
{
  return cp_table_find (&profile->units, hash, 0);
}

static inline bool
module_is_imported (const struct cp_module *module)
{
  return cp_bytes_compare (module->path, cp_text (IMPORTED_MODULE_PATH)) == 0;
}

/* The size of an item in a struct cp_table that serves as a set.  */
constexpr size_t KEY_ONLY = 2 * sizeof (uint64_t);

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* for (EACH (struct build, build, array)) visits a GPtrArray, which the body must not grow.  */
#define EACH(type, item, array)                                                                    \
  type *item, **item##_next = (type **)(array)->pdata;                                             \
  item##_next &&item##_next != (type **)(array)->pdata + (array)->len                              \
      && (item = *item##_next, true);                                                              \
  item##_next++

/* The same for a GArray.  */
#define EACH_ELEMENT(type, item, array)                                                            \
  type *item = (type *)(array)->data;                                                              \
  item &&item != (type *)(array)->data + (array)->len;                                             \
  item++

#endif
