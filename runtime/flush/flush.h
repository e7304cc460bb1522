/* Writing what has been counted since the last flush.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_FLUSH_H
#define CP_FLUSH_H

#include "abi/instance.h"

enum cp_flush
{
  CP_FLUSH_IF_COUNTED,
  CP_FLUSH_ALWAYS, /* An idle module still has a run.  */
  CP_FLUSH_ON_REQUEST
};

/* Flushes the COUNT modules in INSTANCES, which all have an arena, with one append for each
   profile.  With LEAVING, those that are written leave their side file.  The caller holds the
   process's lock.  */
void cp_flush (struct cp_instance *const *instances, size_t count, enum cp_flush, bool leaving,
               struct cp_pool *scratch);

#endif
