/* What the format code needs from a program.  */
#include <stdlib.h>

#include "base/pool.h"

void *
cp_map_memory (size_t size)
{
  return calloc (1, size);
}

void
cp_unmap_memory (void *memory, size_t size)
{
  (void)size;
  free (memory);
}
