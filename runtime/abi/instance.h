/* The state of a process and of its instrumented modules.  Each module has a copy of the runtime,
   and any copy may work on any module.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_INSTANCE_H
#define CP_INSTANCE_H

#include "arena.h"
#include "base/bytes.h"
#include "linkage.h"

/* Where a module is in its life.  process/life.c has the transitions.  */
enum cp_state
{
  CP_FRESH,     /* It has no arena, as at first and in a forked child.  */
  CP_COUNTING,  /* Its destructor is yet to come.  */
  CP_SUSPENDED, /* Written, for the process is about to end or be replaced; but that may fail.  */
  CP_FINISHED,  /* Written, and no later flush is to come.  */
  CP_LINGERING  /* It has counted since, and only a side file keeps that.  */
};

/* Memory that is handed out without waiting.  */
struct cp_heap
{
  uint64_t next, end;
};

/* What a forked child finds zeroed, since it lies among the slots.  */
struct cp_counting
{
  enum cp_state state;
  bool owes_tally;
  uint64_t lock;
  struct cp_arena *arena;
  struct cp_shard *first_shard; /* It also has the blocks that are updated atomically.  */
  struct cp_heap notes;
  struct cp_shard *next_probe;
  struct cp_side *side;
  uintptr_t closer; /* The thread that ended CP_COUNTING.  */
  uint32_t extent_count, side_entry;
  struct cp_heap heaps[CP_EXTENTS_MAX];
};

enum cp_half_use
{
  CP_HALF_CLEAN,
  CP_HALF_PRIVATE,
  CP_HALF_SHARED
};

struct cp_settings
{
  struct cp_bytes path; /* A zero byte stands for the process id.  */
  const char *error_file, *library_path;
  bool wants_side_file, exit_at_error;
  struct cp_pool pool;

  /* Read again at each dump.  */
  struct cp_bytes label, variables, prefix, directory;
  uint64_t prefix_strip;
  bool names_need_pid;
  struct cp_pool run_pool;

  /* Enough for usual settings, so that a library leaves nothing behind when it is unloaded.  */
  uint64_t first_records[64], first_run_records[48];
};

/* libgcov's state in a module that also has units built without the plugin.  */
struct cp_libgcov
{
  struct gcov_process *master;
  struct gcov_module *root;
  void (*dump_one) (struct gcov_module *);
  void (*dump) (void), (*reset) (void); /* Any module's, as the loader has bound them.  */
  struct gcov_mutex *mutex;
  int64_t *first_run_clock;
  bool is_replaced; /* By the program's own __gcov_init.  */
};

/* See process/canary.h.  After a reset the first word is 0, and after a dump this byte is not.  */
#define CP_CANARY_DUMPED 40

struct cp_canary
{
  uint64_t words[32];
  uint64_t always_zero;
  struct gcov_process *master;
  uint32_t watchers;
};

/* What the loader knows of a module and of its process.  */
struct cp_survey
{
  bool is_done, is_executable;
  bool has_unloaded; /* The process has, some library.  */
  const char *name;
  uintptr_t code_start, code_end;
  intptr_t word_offset, words_to_lend_offset; /* 0 unless they are in static TLS.  */
  uintptr_t fixed_code_start, fixed_code_end; /* Of an executable that is not PIE.  */

  /* The executable, if it is instrumented, and its copy of the function that starts a module.  */
  struct cp_instance *leader;
  void (*start_module) (struct cp_instance *);
  /* Of any module that had started.  With a leader, that one's survey has it.  */
  struct cp_process *process;
};

/* A module as it is loaded.  A forked child inherits this.  */
struct cp_instance
{
  /* Of a thread's word from its thread pointer, or 0.  Position-independent code reads it.  */
  intptr_t tls_offset;
  bool has_hints;         /* Whether the stubs should try them.  */
  const uint64_t *canary; /* Null unless it watches one.  */

  struct cp_process *process; /* Null until its constructor has run.  */
  struct cp_counting *counting;
  uint64_t *slots;
  size_t slot_count;
  struct cp_bytes maps, units, names, patterns;
  uint64_t module_id;
  int64_t *first_run_clock;
  struct cp_survey survey;
  struct cp_libgcov libgcov;

  unsigned char *halves[2];
  size_t half_size, notes_size, shard_size;
  uint8_t half, half_use[2];
  bool has_pinned_blocks, has_atomic_blocks;
  /* The memory of the arena beyond its half, which a child needs to know for pinned blocks.  */
  struct cp_extent extents[CP_EXTENTS_MAX];

  bool slots_adjoin_room; /* So that nothing else shares their last page.  */
  bool slots_are_wiped;   /* In a forked child, by the kernel.  */
  bool hints_are_used;
  bool takes_detours; /* It has started, and has no word.  */
  unsigned char *detours;
  struct cp_shard **hints; /* Likely shards, by thread pointer.  */
  struct cp_settings settings;
};

struct cp_range
{
  uint64_t offset, size;
};

#define CP_GAPS_MAX 16

struct cp_space
{
  uint64_t end, gaps_are_busy;
  struct cp_range gaps[CP_GAPS_MAX];
};

/* This process's side file of one profile.  */
struct cp_side
{
  struct cp_side *next;
  const char *wanted_profile;
  const char *profile, *path;    /* The file that the store chose for it, and the side file.  */
  struct cp_side_header *header; /* Null while there is no side file.  */
  struct cp_side_header *spare_header; /* Keeps the lock of a file that was left spare.  */
  uint64_t device, inode, root_device, root_inode;
  struct cp_space space;
  struct cp_range reserve; /* Disk space for the first arena.  */
  struct cp_extent stock;  /* Mapped for arenas to come.  */
  uint64_t inherited_size; /* Of a spare file, which has its disk space already.  */
  uint64_t last_sequence;  /* The highest of the arenas that have left.  */
  struct cp_bytes index;   /* The profile's, as it once was; or nothing.  */
  uint32_t users;
  bool may_be_spare; /* It is local, its lock lasts, and it has no holes.  */
  bool refused;      /* This profile cannot have a side file.  */
};

#define CP_SCRATCH_SIZE (1 << 20)

/* What a forked child finds zeroed of the process's state.  */
struct cp_process_image
{
  uint64_t lock;
  long pid;
  uintptr_t main_thread;
  uintptr_t direct_forker; /* The thread that is in a fork called by instrumented code.  */
  uint64_t forks, parent_live_id;
  bool is_forked, parent_forks_often;
  struct cp_side *sides;
  struct cp_pool pool; /* Of those.  */
  unsigned scratch_borrowers;
  uint64_t first_records[256];
  uint64_t scratch[CP_SCRATCH_SIZE / 8];
};

enum cp_confinement
{
  CP_FREE,
  CP_OTHER_THREADS_CONFINED,
  CP_ALL_CONFINED
};

struct cp_member_entry
{
  struct cp_instance *instance; /* Null in a free entry.  */
  uintptr_t code_start, code_end;
  bool is_call_target;
};

#define CP_MODULES_MAX 16000

struct cp_process
{
  struct cp_process_image *image;
  enum cp_confinement confinement;
  bool forker_is_free; /* The thread that is in fork has no filter.  */
  long libgcov_pid;    /* The process whose counts libgcov's counters hold.  */
  uint64_t last_report;
  /* What a child learns of its parent.  */
  uint64_t last_live_id;
  bool forks_often;

  bool executable_is_member, image_is_wiped;
  bool exit_is_led; /* The executable will write all modules after the last destructor.  */
  bool exit_wanted; /* By GCOV_EXIT_AT_ERROR.  */
  uintptr_t fixed_code_start, fixed_code_end; /* Of an executable that is not PIE.  */
  intptr_t next_lent_word;
  uint32_t words_to_lend;

  struct cp_canary canary;

  const char *program;
  struct cp_writer label; /* From compactprof_label, unless it is empty.  */
  struct cp_pool pool;
  uint64_t first_records[64];

  uint32_t length, members;
  struct cp_member_entry entries[CP_MODULES_MAX];
};

_Static_assert (sizeof (struct cp_counting) <= CP_COUNTING_SIZE, "the plugin reserves that much");

#define CP_FOR_EACH_INSTANCE(item, process)                                                        \
  for (uint32_t item##_index = 0; item##_index < (process)->length; item##_index++)                \
    for (struct cp_instance *item = (process)->entries[item##_index].instance; item; item = NULL)

#endif
