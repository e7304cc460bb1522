/* The memory of the tool's pools, which never runs out: the program ends instead.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "base/pool.h"
#include "failure.h"
#include <stdlib.h>

void *
cp_map_memory (size_t size)
{
  void *memory = calloc (1, size);
  if (!memory)
    fail (NULL, "out of memory");
  return memory;
}

void
cp_unmap_memory (void *memory, G_GNUC_UNUSED size_t size)
{
  free (memory);
}
