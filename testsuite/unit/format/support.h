/* Seeded numbers, results and sample data for the format's property tests.  */
#ifndef SUPPORT_H
#define SUPPORT_H

#include "format/profile-read.h"
#include "format/profile-write.h"

/* Ends the property, which returns bool, as failed.  */
#define EXPECT(condition)                                                                          \
  do                                                                                               \
    if (!(condition))                                                                              \
      return refuted (__FILE__, __LINE__, #condition);                                             \
  while (0)

bool refuted (const char *file, int line, const char *condition);

/* Tries PROPERTY with seeds 1 to SEEDS and prints one result.  */
void check (const char *name, bool (*property) (void), unsigned seeds);

/* Released after each seed.  */
extern struct cp_pool pool;

/* How much cp_map_memory has handed out, and whether it refuses.  */
extern size_t mapped;
extern bool out_of_memory;

uint64_t random_word (void);
uint64_t random_below (uint64_t limit);

/* Of any magnitude, often zero.  */
uint64_t random_number (void);

bool same_bytes (struct cp_bytes, struct cp_bytes);

struct cp_bytes random_descriptor (void);

/* A CP_UNITS_SECTION of a few units.  */
struct cp_bytes random_section (void);

/* A few counters of every kind, from a space small enough for runs to overlap.  */
void add_random_counts (struct cp_counts *);

/* A header, as a new file has.  */
struct cp_writer new_file (void);
void append_random_run (struct cp_writer *);

/* Empty on failure.  */
struct cp_bytes fold (struct cp_bytes file);

void check_encodings (void);
void check_merging (void);
void check_additions (void);
void check_names (void);
void check_damage (void);

#endif
