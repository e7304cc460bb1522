/* A profile in memory.  Reading folds: runs with the same key become one group, and what is
   described twice is kept once.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_PROFILE_H
#define CP_PROFILE_H

#include "counts.h"
#include "descriptor.h"
#include "record.h"
#include "run.h"

struct cp_unit
{
  uint64_t hash, zero;
  struct cp_bytes descriptor; /* cp_descriptor_parse accepts it.  */
  struct cp_bytes names;      /* Of its functions, encoded and unchecked; empty if unknown.  */
};

struct cp_module
{
  uint64_t id, zero;
  struct cp_bytes path;    /* Of the binary; empty if unknown.  */
  struct cp_bytes members; /* See cp_module_member.  */
};

/* A unit in a module.  The same one can occur twice.  */
struct cp_member
{
  uint64_t unit_hash;
  uint32_t stamp;
} __attribute__ ((packed, may_alias));

static inline size_t
cp_module_size (const struct cp_module *module)
{
  return module->members.size / sizeof (struct cp_member);
}

static inline void
cp_write_member (struct cp_writer *writer, uint64_t unit_hash, uint32_t stamp)
{
  cp_write_bytes (writer, &(struct cp_member){ unit_hash, stamp }, sizeof (struct cp_member));
}

static inline struct cp_member
cp_module_member (const struct cp_module *module, size_t index)
{
  return ((const struct cp_member *)module->members.data)[index];
}

/* A record of a type from CP_FIRST_MEMO on.  Equal memos of one generation are kept once, and the
   order of a generation's memos is not kept.  */
struct cp_memo
{
  uint64_t generation, key;
  unsigned type;
  bool dropped; /* Set it to leave the memo out of what is written.  */
  struct cp_bytes body;
};

/* A run's counts, still encoded.  */
struct cp_deferred
{
  struct cp_deferred *next;
  struct cp_bytes counts;
};

struct cp_group
{
  uint64_t key[2];
  struct cp_run run;
  struct cp_counts counts;
  struct cp_deferred *first_deferred, *last_deferred;
};

/* What had to be skipped.  */
struct cp_loss
{
  uint64_t torn, damaged; /* Records or stretches.  */
  uint64_t bytes;
  uint64_t missing; /* Side files that went before the profile had all their counts.  */
};

/* Set POOL and zero the rest.  Unless borrowed, strings are followed by a zero byte.  After
   damage, a group's module or a module's units may be missing.  */
struct cp_profile
{
  struct cp_pool *pool;
  uint64_t id;         /* Of the first file read.  Writing makes one up for 0.  */
  uint64_t generation; /* The highest met.  Runs appended to what is written belong to it.  */
  struct cp_table units, modules, groups, receipts, memos; /* Of struct cp_unit, and so on.  */
  bool borrowing;      /* Descriptors being added outlive the profile, and are not copied.  */
  struct cp_loss loss; /* Met in reading, or by earlier folds.  Writing records it.  */
};

/* Each finds or creates, copies what it keeps, and gives null if memory ran out.  */

/* Also null if DESCRIPTOR is malformed.  */
struct cp_unit *cp_profile_add_unit (struct cp_profile *, struct cp_bytes descriptor);

/* Does nothing unless the unit is there.  */
void cp_profile_add_names (struct cp_profile *, uint64_t unit_hash, struct cp_bytes names);

/* MEMBERS is an array of struct cp_member, in any order.  The id follows from it.  */
struct cp_module *cp_profile_add_module (struct cp_profile *, struct cp_bytes path,
                                         struct cp_bytes members);

/* Adds a binary's CP_UNITS_SECTION: its units and its module.  Also null if that is malformed.  */
struct cp_module *cp_profile_add_section (struct cp_profile *, struct cp_bytes path,
                                          struct cp_bytes section);

/* Adds RUN's summary WEIGHT times over.  The caller adds the counts to the group's.  */
struct cp_group *cp_profile_add_run (struct cp_profile *, const struct cp_run *run,
                                     uint64_t weight);

struct cp_memo *cp_profile_add_memo (struct cp_profile *, uint64_t generation, unsigned type,
                                     struct cp_bytes body);

/* Keeps the later of this receipt and any earlier one.  */
void cp_profile_add_receipt (struct cp_profile *, uint64_t live_id, uint64_t part,
                             uint64_t sequence);

/* How far the profile holds that part, or 0.  Every part of a file that is final is final.  */
uint64_t cp_profile_sequence (const struct cp_profile *, uint64_t live_id, uint64_t part);

/* The id of the module with these MEMBERS.  */
uint64_t cp_members_id (struct cp_bytes members);

/* Whether the module and all its units are described.  */
bool cp_profile_describes (const struct cp_profile *, uint64_t module_id);

#endif
