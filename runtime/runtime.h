/* The state of one module's copy of the runtime, and what its files offer one another.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_RUNTIME_H
#define CP_RUNTIME_H

#include "abi/abi.h"
#include "abi/arena.h"
#include "format/counts.h"
#include "abi/sections.h"
#include "machine.h"
#include "os/system.h"

/* Used from outside the runtime's C, under the name CP_PREFIX NAME.  */
#define CP_EXPORT(name) __asm__(CP_PREFIX name) __attribute__ ((externally_visible))

/* Null if the binary lacks it.  gold gives a missing hidden symbol an address all the same.  */
#define CP_OPTIONAL __attribute__ ((weak, visibility ("default")))
#define CP_OPTIONAL_HIDDEN __attribute__ ((weak, visibility ("hidden")))

#define CP_LARGE __attribute__ ((section (".bss.large")))

#define CP_SECTION(name, section)                                                                  \
  extern unsigned char cp_##name##_start[] __asm__("__start_" section) CP_OPTIONAL_HIDDEN;         \
  extern unsigned char cp_##name##_stop[] __asm__("__stop_" section) CP_OPTIONAL_HIDDEN
#define CP_SECTION_SIZE(name) ((uintptr_t)cp_##name##_stop - (uintptr_t)cp_##name##_start)
#define CP_SECTION_BYTES(name) ((struct cp_bytes){ cp_##name##_start, CP_SECTION_SIZE (name) })

CP_SECTION (units, CP_UNITS_SECTION);
CP_SECTION (names, CP_NAMES_SECTION);
CP_SECTION (index, CP_INDEX_SECTION);
CP_SECTION (maps, CP_MAPS_SECTION);
CP_SECTION (slots, CP_SLOTS_SECTION);
CP_SECTION (seen, CP_SEEN_SECTION);
CP_SECTION (patterns, CP_PATTERNS_SECTION);

#define CP_LOAD(place) __atomic_load_n (&(place), __ATOMIC_ACQUIRE)
#define CP_STORE(place, value) __atomic_store_n (&(place), value, __ATOMIC_RELEASE)
#define CP_FETCH_ADD(place, amount) __atomic_fetch_add (&(place), amount, __ATOMIC_ACQ_REL)
#define CP_SWAP_IF(place, expected, value)                                                         \
  __atomic_compare_exchange_n (&(place), expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)

/* A shard word is an address plus the epoch; a slot is an offset minus it.  Their sum carries only
   if both are set and belong to the same arena.  */
#define CP_EPOCH_UNIT ((uint64_t)1 << 48)

/* What earlier flushes wrote, and __gcov_reset threw away.  */
struct cp_history
{
  struct cp_pool pool;
  struct cp_counts baseline, discarded;
};

#define CP_PREPARED_SLOT_WORDS 64

/* A forked child finds this zeroed.  */
struct cp_process
{
  /* Read by instrumented code.  While they are zero, every lookup comes to the runtime.  */
  intptr_t tls_offset;
  uint64_t shared_shard;

  struct cp_arena *arena;
  uint64_t epoch;
  uint64_t lock;
  long pid;
  struct cp_mapping *mappings;
  struct cp_pool records; /* Of the mappings.  */
  uint64_t first_records[192];
  uint64_t spare_shard, atomic_shard;
  struct cp_chunk_head *chunk;
  uint64_t prepared_slots[CP_PREPARED_SLOT_WORDS];
  uint32_t next_probe;
  bool out_of_memory;
  uint32_t forks_under_way; /* Of those that this module called; a child sees none.  */
  uintptr_t direct_forker;

  struct cp_history history;
  uint64_t largest_written;
  bool run_written;
  bool dumped; /* Until a reset, only another __gcov_dump writes.  */

  /* Continuous mode.  */
  bool wants_side_file;
  const char *side_path; /* Null once the file is removed.  */
  uint64_t side_used, side_size, flushes;

  /* The thread that made what should have been the last flush, and whether counting went on.  */
  uintptr_t closer;
  bool counted_late;
  char end[];
} __attribute__ ((aligned (CP_PAGE_SIZE_MAX)));

extern struct cp_process cp_process CP_EXPORT ("process");

/* A forked child inherits this.  */
struct cp_module_state
{
  intptr_t tls_offset; /* Zero if there is no fixed one, or not yet.  */
  uint16_t generation;
  bool watching_forks, started, finished;
  bool is_executable;
  const char *library_name;
  uintptr_t code_start, code_end;
  uint64_t side_mapping, side_mapping_size;
};

extern struct cp_module_state cp_self;

/* lock.c.  A lock is held with signals blocked, and can be taken again by its holder.  */
struct cp_hold
{
  uint64_t *lock, signals;
};
struct cp_hold cp_acquire (uint64_t *lock);
void cp_release (struct cp_hold);
void cp_consume_signal_of (int error);

/* pages.c.  */
bool cp_replace_by_zeros (uint64_t address, size_t size);
void cp_clear_section (unsigned char *start, size_t size);
void cp_prepare_slots_near (const uint64_t *slot);
const unsigned char *cp_written_pages (struct cp_pool *, uint64_t base, uint64_t size);

static inline uint64_t
cp_round_to_pages (uint64_t size)
{
  return (size + CP_PAGE_SIZE_MAX - 1) & -CP_PAGE_SIZE_MAX;
}

/* process.c.  */
void cp_claim_process (void);
void cp_claim_locked_process (void);
void cp_open_fast_path (void);
void cp_close_fast_path (void);

/* arena.c.  */
struct cp_arena *cp_start_arena (void);
void cp_retire_arena (bool unmap);
void *cp_arena_map (size_t size);
void *cp_arena_allocate (size_t size);
void *cp_array_append (struct cp_array *);

/* shards.c.  These give shard words, or zero.  */
uint64_t cp_thread_shard (struct cp_arena *);
uint64_t cp_shared_shard (struct cp_arena *);

/* blocks.c.  */
void cp_clear_unsubtractable (struct cp_arena *);
void cp_for_each_word (struct cp_arena *, void (*visit) (unsigned kind, uint64_t *, void *),
                       void *);

/* values.c.  */
void cp_forget_targets (uintptr_t start, uintptr_t end, bool still_loaded);

/* live.c.  Memory must be backed before it is touched.  */
struct cp_arena *cp_side_create (size_t head_size, size_t shard_size);
void cp_side_describe (struct cp_arena *);
void *cp_side_extend (size_t size);
void cp_side_back (uint64_t *backed, uint64_t end);
void cp_side_back_range (void *start, size_t size);
void cp_side_back_blocks (struct cp_arena *, uint64_t end);
struct cp_checkpoint *cp_side_checkpoint (struct cp_pool *, struct cp_history *, uint64_t flushes,
                                          bool run_written, uint64_t largest_written);
void cp_side_remove (void);

static inline bool
cp_is_live (void)
{
  return cp_process.side_size != 0;
}

/* flush.c.  */
enum cp_flush
{
  CP_FLUSH_IF_COUNTED,
  CP_FLUSH_ALWAYS, /* An idle module still has a run.  */
  CP_FLUSH_ON_REQUEST
};
void cp_flush (enum cp_flush, bool last);
void cp_reset (void);
uint64_t cp_module_id (void);
struct cp_store_result cp_describe_module (struct cp_pool *, const char *path);

/* settings.c.  */
struct cp_settings
{
  struct cp_bytes label;
  const char *error_file;
  bool continuous, exit_at_error;
};
const struct cp_settings *cp_settings (void);
const char *cp_profile_path (struct cp_pool *);
struct cp_bytes cp_run_variables (struct cp_pool *);
const char *cp_binary_path (struct cp_pool *);

/* errors.c.  REMEDY may be null.  */
void cp_report (const char *action, const char *path, int error, const char *remedy);
void cp_exit_if_asked (void);

/* libgcov.c: the units that were built without the plugin.  */
void cp_libgcov_dump (void);
void cp_libgcov_reset (void);
void cp_libgcov_resume (void);
void cp_gcov_forked (void) CP_EXPORT ("gcov_forked");

/* lifecycle.c.  */
void cp_note_late_counting (void);
void cp_event (int event) CP_EXPORT ("event");
void cp_handle (int event, uintptr_t start, uintptr_t end);

/* Events between modules, besides enum cp_event.  */
enum
{
  CP_FORKED = CP_RESET + 1,
  CP_FORKED_DIRECTLY,
  CP_LATE_FLUSH,
  CP_CODE_LOADED,
  CP_CODE_UNLOADING
};

/* registry.c.  */
struct cp_registry_entry
{
  void (*handle) (int event, uintptr_t start, uintptr_t end); /* Null in a free entry.  */
  uintptr_t code_start, code_end;
  bool is_call_target;
};

#define CP_MODULES_MAX 16000

/* One for the process.  */
struct cp_registry
{
  uint64_t lock;
  uint32_t length, members;
  uintptr_t direct_forker;
  long libgcov_pid; /* The process whose counts libgcov's counters hold.  */
  uint64_t last_report;
  bool executable_is_member, exiting, late_flush_pending, counted_late;
  uintptr_t fixed_code_start, fixed_code_end; /* Of an executable that is not PIE.  */
  struct cp_registry_entry entries[CP_MODULES_MAX];
};

extern struct cp_registry *cp_registry CP_EXPORT ("registry");

/* Returns whether the process has unloaded any library before.  */
bool cp_join_registry (void);
void cp_leave_registry (bool unloading);
struct cp_hold cp_lock_modules (void);
void cp_broadcast (int event, uintptr_t start, uintptr_t end);
void cp_broadcast_alone (int event, uintptr_t start, uintptr_t end);
uint32_t cp_target_id (uint64_t address);

#endif
