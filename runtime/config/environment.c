/* SPDX-License-Identifier: MIT-0  */
#include "environment.h"
#include "abi/linkage.h"
#include "abi/workflow.h"
#include "os/host.h"
#include <linux/auxvec.h>
#include <linux/elf.h>

extern char **environ CP_OPTIONAL;
extern unsigned long getauxval (unsigned long) CP_OPTIONAL;

static bool
is_untrusted (void)
{
  static bool known, untrusted;
  /* A static program has no getauxval unless it calls that itself.  */
  if (!known)
    untrusted = getauxval ? getauxval (AT_SECURE) : cp_has_gained_rights ();
  known = true;
  return untrusted;
}

const char *
cp_variable_named (struct cp_bytes name)
{
  if (is_untrusted () || !&environ || !environ)
    return NULL;
  for (char **entry = environ; *entry; entry++)
    {
      size_t same = 0;
      while (same < name.size && (*entry)[same] == (char)name.data[same])
        same++;
      if (same == name.size && (*entry)[same] == '=')
        return *entry + same + 1;
    }
  return NULL;
}

const char *
cp_variable (const char *name)
{
  const char *value = cp_variable_named (cp_text (name));
  return value && *value ? value : NULL;
}

uint64_t
cp_run_token (void)
{
  uint64_t limit = is_untrusted () ? 0 : cp_limit_on_locks ();
  return CP_IS_RUN_TOKEN (limit) ? limit : 0;
}

/* As in "ld.so ./app": the program needs a loader, yet the kernel mapped none.  */
static bool
was_started_by_loader (void)
{
  if (!getauxval || getauxval (AT_BASE))
    return false;
  const Elf64_Phdr *segments = (const Elf64_Phdr *)getauxval (AT_PHDR);
  for (unsigned long i = getauxval (AT_PHNUM); i--;)
    if (segments[i].p_type == PT_INTERP)
      return true;
  return false;
}

const char *
cp_program_path (struct cp_pool *pool)
{
  const char *path = was_started_by_loader () ? NULL : cp_executable_path (pool);
  return path || !getauxval ? path : (const char *)getauxval (AT_EXECFN);
}
