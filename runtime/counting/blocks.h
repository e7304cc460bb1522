/* Giving a block its place when it first runs.  Nothing here waits for another thread, and a signal
   handler may enter it again at any point.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_BLOCKS_H
#define CP_BLOCKS_H

#include "abi/instance.h"

#define CP_FOR_EACH_NOTE(note, arena)                                                              \
  for (const struct cp_note *note = (void *)__atomic_load_n (&(arena)->notes, __ATOMIC_ACQUIRE);   \
       note; note = (const struct cp_note *)note->next)

/* What a failed lookup should have given.  With ARM the next one will not fail.  */
uintptr_t cp_block_pointer (struct cp_instance *, const unsigned char *map, bool on_entry,
                            bool arm);

/* Returns the block's distance in words, or 0 if memory ran out.  */
uint64_t cp_place_block (struct cp_instance *, const unsigned char *map);

uint64_t cp_words_in_use (const struct cp_arena *);

/* Makes the next lookup of every block fail.  */
void cp_disarm_blocks (struct cp_instance *);

/* Visits each thread's copy of every counter and site.  */
void cp_for_each_word (struct cp_arena *, void (*visit) (unsigned kind, uint64_t *, void *),
                       void *context);

/* Clears bit sets and first-run numbers, from which no tally can be subtracted.  */
void cp_clear_unsubtractable (struct cp_instance *);

#endif
