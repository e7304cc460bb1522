/* Every kind of counter, with no more values at a site than the bare runtime keeps.  */
#include "work.h"

static char from[64], to[64];
volatile long long sink;

static int
twice (int x)
{
  return 2 * x;
}

int
negate (int x)
{
  return -x;
}

void
never_called (void)
{
  sink = 1; /* count: 0 */
}

static inline int
clamp (int x)
{
  if (x > 9)
    sink = x = 9; /* count: 90 */
  return x;
}

__attribute__ ((noipa)) static int
apply (int (*operation) (int), int x)
{
  return operation (x); /* count: 100 */
}

__attribute__ ((noipa)) static void
divide (long long a, long long b, unsigned c, unsigned d)
{
  sink = a / b;
  sink = c % d;
}

__attribute__ ((noipa)) static void
copy (unsigned size)
{
  __builtin_memcpy (to, from, size);
}

void
work (int rounds)
{
  static int (*const operations[]) (int) = { twice, twice, negate, uninstrumented };
  static const long long divisors[] = { -1, 7, 7, 1LL << 40 };
  for (int i = 0; i < rounds; i++)
    {
      sink = apply (operations[i % 4], clamp (i));
      divide (i, divisors[i % 4], i, i < 60 ? 16 : 50);
      copy (i < 80 ? 0 : 24);
    }
}
