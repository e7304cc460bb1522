/* SPDX-License-Identifier: MIT-0  */
#include "scratch.h"

struct cp_pool
cp_borrow_scratch (struct cp_process *process)
{
  struct cp_process_image *image = process->image;
  if (image->scratch_borrowers++)
    return (struct cp_pool){ 0 };
  return cp_pool_over (image->scratch, sizeof image->scratch);
}

void
cp_return_scratch (struct cp_process *process, struct cp_pool *pool)
{
  struct cp_process_image *image = process->image;
  if (--image->scratch_borrowers == 0)
    __builtin_memset (image->scratch, 0,
                      pool->chunks ? sizeof image->scratch
                                   : (size_t)(pool->next - (unsigned char *)image->scratch));
  cp_pool_release (pool);
}
