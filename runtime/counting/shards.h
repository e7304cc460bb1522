/* Giving each running thread a shard of its own.  Nothing happens when a thread ends: a later
   thread carries on in its shard.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_SHARDS_H
#define CP_SHARDS_H

#include "abi/instance.h"

#define CP_FOR_EACH_SHARD(shard, arena)                                                            \
  for (struct cp_shard *shard = (void *)__atomic_load_n (&(arena)->shards, __ATOMIC_ACQUIRE);      \
       shard; shard = (struct cp_shard *)shard->next)

/* Adds the shard whose head is at ADDRESS.  A CLAIM of 0 leaves it free.  */
struct cp_shard *cp_add_shard (struct cp_arena *, uint64_t address, uint64_t claim);

/* The calling thread's, if it has one that is quickly found.  */
struct cp_shard *cp_own_shard (const struct cp_instance *);

/* Finds or makes one.  If memory has run out, the thread shares the first.  */
struct cp_shard *cp_claim_shard (struct cp_instance *);

/* Makes SHARD, which is free or has been claimed, the one that the calling thread finds.  */
void cp_give_shard (struct cp_instance *, struct cp_shard *);

/* Gives SHARD to the calling thread for good, and lets the stubs find it.  */
void cp_keep_shard (struct cp_instance *, struct cp_shard *);

/* For a forked child, whose only thread has no shard any more.  */
void cp_forget_shards (struct cp_instance *);

/* Whether no other thread can be counting.  */
bool cp_counts_alone (const struct cp_instance *);

#endif
