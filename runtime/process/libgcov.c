/* This is the one file that knows libgcov's structures.  SPDX-License-Identifier: MIT-0  */
#include "libgcov.h"
#include "base/atomic.h"
#include "config/confinement.h"
#include "config/errors.h"
#include "self.h"

struct gcov_counters
{
  uint32_t length;
  int64_t *values;
};

struct gcov_function
{
  const struct gcov_unit *owner;
  uint32_t ident, line_checksum, cfg_checksum;
  struct gcov_counters counters[];
};

struct gcov_unit
{
  uint32_t version;
  const struct gcov_unit *next;
  uint32_t stamp, checksum;
  const char *name;
  /* One for each kind; then the number of functions, and their array.  */
  uintptr_t mergers[];
};

struct gcov_module
{
  const struct gcov_unit *units;
  unsigned dumped : 1;
  struct gcov_module *next, *previous;
};

struct gcov_process
{
  uint32_t version;
  struct gcov_module *modules;
};

extern struct gcov_process __gcov_master CP_OPTIONAL;
extern struct gcov_module __gcov_root CP_OPTIONAL;
extern void __gcov_dump_one (struct gcov_module *) CP_OPTIONAL;
extern void __gcov_dump (void) CP_OPTIONAL;
extern void __gcov_reset (void) CP_OPTIONAL;
extern void __gcov_init (struct gcov_unit *) CP_OPTIONAL;
extern int64_t __gcov_time_profiler_counter CP_OPTIONAL;

/* libgcov only ever initialises it, in the child of its own fork wrapper.  */
struct gcov_mutex
{
  uint64_t lock, awaits_wrapper;
  uint64_t rest[CP_GCOV_MUTEX_WORDS - 2];
};
/* Weak, so that no section anchor reaches it: with -flto a stand-in takes its place.  */
__attribute__ ((used, externally_visible, weak)) struct gcov_mutex __gcov_mx;

/* Empty modules that count as dumped.  libgcov's dump passes them by, and its reset clears that. */
static struct gcov_module among_all, after_own;
static struct cp_hold call_hold;

static unsigned
kinds_in_version (uint32_t version)
{
  unsigned major = ((version >> 24) - 'A') * 10 + (version >> 16 & 0xff) - '0';
  return major >= 15 ? 10 : major == 14 ? 9 : 8;
}

static void
reset_module (struct gcov_module *module)
{
  for (const struct gcov_unit *unit = module->units; unit; unit = unit->next)
    {
      unsigned kinds = kinds_in_version (unit->version);
      const struct gcov_function *const *functions = (const void *)unit->mergers[kinds + 1];
      for (uint32_t i = 0; i < (uint32_t)unit->mergers[kinds]; i++)
        {
          if (!functions[i] || functions[i]->owner != unit)
            continue;
          const struct gcov_counters *counters = functions[i]->counters;
          for (unsigned kind = 0; kind < kinds; kind++)
            if (unit->mergers[kind])
              {
                __builtin_memset (counters->values, 0, counters->length * sizeof (int64_t));
                counters++;
              }
        }
    }
  module->dumped = false;
}

struct cp_libgcov
cp_own_libgcov (void)
{
  /* An initialiser could become a constant with addresses, which the image cannot hold.  */
  struct cp_libgcov libgcov;
  libgcov.master = &__gcov_master;
  libgcov.root = &__gcov_root;
  libgcov.dump_one = __gcov_dump_one;
  libgcov.dump = __gcov_dump;
  libgcov.reset = __gcov_reset;
  libgcov.mutex = &__gcov_mx;
  libgcov.first_run_clock = &__gcov_time_profiler_counter;
  libgcov.is_replaced = __gcov_init && !__gcov_dump_one;
  cp_libgcov_watch_fork (&libgcov);
  return libgcov;
}

void
cp_libgcov_watch_fork (const struct cp_libgcov *libgcov)
{
  libgcov->mutex->awaits_wrapper = true;
}

bool
cp_libgcov_made_child (const struct cp_libgcov *libgcov)
{
  return !libgcov->mutex->awaits_wrapper;
}

void
cp_meet_libgcov (struct cp_instance *instance, struct cp_pool *scratch)
{
  const struct cp_libgcov *libgcov = &instance->libgcov;
  if (libgcov->first_run_clock)
    {
      *libgcov->first_run_clock += *instance->first_run_clock;
      instance->first_run_clock = libgcov->first_run_clock;
    }
  if (libgcov->is_replaced)
    cp_report (instance, scratch, "register units with", "this program's own __gcov_init", 0,
               "they count in the profile instead; to register them, compile with "
               "-fplugin-arg-compactprof-disable");
}

/* The link to MODULE in MASTER's list, or else the null at its end.  */
static struct gcov_module **
link_to (struct gcov_process *master, const struct gcov_module *module)
{
  struct gcov_module **link = &master->modules;
  while (*link && *link != module)
    link = &(*link)->next;
  return link;
}

/* Two modules at the end of the list.  A dump passes the first by, and marks the second.  A reset
   zeroes the first, which is its unit's counters, and so cuts the second off from later dumps.  */
struct canary
{
  struct gcov_module first, second;
  const struct gcov_function *functions[1];
  uint64_t function[(sizeof (struct gcov_function) + sizeof (struct gcov_counters)) / 8];
  uint64_t unit[sizeof (struct gcov_unit) / 8 + CP_KIND_COUNT + 2];
};

_Static_assert (sizeof (struct canary) <= sizeof ((struct cp_canary *)0)->words
                    && offsetof (struct canary, second) + sizeof (void *) == CP_CANARY_DUMPED,
                "the stubs read it");

struct cp_libgcov_news
cp_libgcov_take_news (struct cp_canary *storage)
{
  struct canary *canary = (struct canary *)storage->words;
  struct cp_libgcov_news news
      = { canary->second.dumped, !canary->first.units, canary->first.dumped };
  __builtin_memset (&canary->second, 0, sizeof canary->second);
  canary->first.dumped = true;
  canary->first.next = &canary->second;
  CP_STORE (canary->first.units, (const struct gcov_unit *)canary->unit);
  return news;
}

void
cp_libgcov_add_canary (struct cp_canary *storage, struct gcov_process *master)
{
  struct canary *canary = __builtin_memset (storage->words, 0, sizeof storage->words);
  struct gcov_unit *unit = (struct gcov_unit *)canary->unit;
  struct gcov_function *function = (struct gcov_function *)canary->function;
  unsigned kinds = kinds_in_version (master->version);
  canary->functions[0] = function;
  function->owner = unit;
  function->counters[0]
      = (struct gcov_counters){ offsetof (struct gcov_module, previous) / 8, (void *)canary };
  unit->mergers[CP_ARCS] = unit->mergers[kinds] = 1;
  unit->mergers[kinds + 1] = (uintptr_t)canary->functions;
  cp_libgcov_take_news (storage);
  CP_STORE (*link_to (storage->master = master, NULL), &canary->first);
}

void
cp_libgcov_remove_canary (struct cp_canary *storage)
{
  CP_STORE (*link_to (storage->master, (struct gcov_module *)storage->words), NULL);
}

void
cp_libgcov_begin_call (void)
{
  struct cp_hold hold = cp_acquire (&__gcov_mx.lock, cp_is_confined (cp_self.process));
  call_hold = hold;
  among_all = (struct gcov_module){ .dumped = true, .next = __gcov_master.modules };
  after_own = (struct gcov_module){ .dumped = true };
  __gcov_master.modules = &among_all;
  /* It looks only at its own module if the list is another version's.  */
  if (!__gcov_root.next)
    __gcov_root.next = &after_own;
}

enum cp_event
cp_libgcov_end_call (void)
{
  if (__gcov_root.next == &after_own)
    __gcov_root.next = NULL;
  /* A library that was loaded meanwhile has put itself first.  */
  struct gcov_module **link = link_to (&__gcov_master, &among_all);
  if (*link && (*link = among_all.next))
    among_all.next->previous = among_all.previous;
  enum cp_event event = among_all.dumped && after_own.dumped ? CP_DUMP : CP_RESET;
  cp_release (call_hold);
  return event;
}

static void
for_each_module (const struct cp_libgcov *libgcov, void (*action) (struct gcov_module *))
{
  if (libgcov->root && libgcov->root->units)
    action (libgcov->root);
  for (struct gcov_module *module = libgcov->master ? libgcov->master->modules : NULL; module;
       module = module->next)
    {
      /* A canary's has no name.  */
      const struct gcov_unit *unit = module->units;
      if (module != libgcov->root && unit && unit->name)
        action (module);
    }
}

void
cp_libgcov_dump (const struct cp_libgcov *libgcov)
{
  if (libgcov->dump_one)
    for_each_module (libgcov, libgcov->dump_one);
}

void
cp_libgcov_reset (const struct cp_libgcov *libgcov)
{
  for_each_module (libgcov, reset_module);
}

static void
resume_module (struct gcov_module *module)
{
  if (module->dumped)
    reset_module (module);
}

void
cp_libgcov_resume (const struct cp_libgcov *libgcov)
{
  for_each_module (libgcov, resume_module);
}
