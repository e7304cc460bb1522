/* This is the one file that knows libgcov's structures.  SPDX-License-Identifier: MIT-0  */
#include "libgcov.h"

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
  struct gcov_module *next;
};

struct gcov_process
{
  uint32_t version;
  struct gcov_module *modules;
};

extern struct gcov_process __gcov_master CP_OPTIONAL;
extern struct gcov_module __gcov_root CP_OPTIONAL;
extern void __gcov_dump_one (struct gcov_module *) CP_OPTIONAL;
extern void *dlsym (void *, const char *) CP_OPTIONAL;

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
  return libgcov;
}

static void
for_each_module (const struct cp_libgcov *libgcov, void (*action) (struct gcov_module *))
{
  if (libgcov->root && libgcov->root->units)
    action (libgcov->root);
  for (struct gcov_module *module = libgcov->master ? libgcov->master->modules : NULL; module;
       module = module->next)
    if (module != libgcov->root)
      action (module);
}

void
cp_libgcov_dump (const struct cp_libgcov *libgcov)
{
  if (libgcov->dump_one)
    for_each_module (libgcov, libgcov->dump_one);
}

void
cp_libgcov_dump_elsewhere (void)
{
  if (__gcov_dump_one || !&__gcov_master || !__gcov_master.modules || !dlsym)
    return;
  void *const next_module = (void *)-1;
  void (*their_dump) (void) = (void (*) (void))dlsym (next_module, "__gcov_dump");
  if (their_dump)
    their_dump ();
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
