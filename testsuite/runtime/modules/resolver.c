/* IFUNC resolvers, which a static program runs before it has a thread pointer.  */
#include "../../lib/scenario.h"

int probe (int (*) (int), int);

OPAQUE static int
narrow (int x)
{
  return x + 1;
}
OPAQUE static int
wide (int x)
{
  return x + 2;
}
static void *
choose (void)
{
  return probe (narrow, 10) ? (void *)wide : (void *)narrow;
}

static int chosen (int) __attribute__ ((ifunc ("choose")));

#ifdef __x86_64__
__attribute__ ((target_clones ("avx2", "default")))
#endif
static int
cloned (int x)
{
  return x > 3 ? x : 3;
}

int
use_resolved (void)
{
  return chosen (1) + cloned (1) + probe (narrow, 10);
}
