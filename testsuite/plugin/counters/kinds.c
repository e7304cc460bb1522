/* Exercises every value profile of -fprofile-generate, and each shape of control flow.  */
#include "../../lib/scenario.h"
#include <setjmp.h>

typedef int operation (int);
operation doubled, negated;
int apply_elsewhere (operation *, int);

static volatile long sink;
static char from[512] __attribute__ ((aligned (256))), to[512] __attribute__ ((aligned (256)));
static jmp_buf escape;

static int
squared (int x)
{
  return x * x;
}
static int
halved (int x)
{
  return x / 2;
}
static inline int
apply (operation *target, int x)
{
  return target (x);
}
int
never_called (int x, int y)
{
  return x > y ? x % y : y / x;
}

OPAQUE static void
divisions (unsigned x, unsigned y, long wide)
{
  sink = x % y;
  sink = x / y;
  sink = 1000003 / wide;
  sink = (int)x % (int)wide;
}

/* The divisor becomes a constant once this is inlined.  */
static inline unsigned
remainder_of (unsigned x, unsigned y)
{
  unsigned result = 0;
  for (int i = 0; i < 3; i++)
    result += (x + i) % y;
  return result;
}

OPAQUE static void
block_moves (size_t size, size_t offset)
{
  memcpy (to + offset, from, size);
  memset (to + 2 * offset, 0, size + 1);
}

OPAQUE static void
indirect_calls (int i)
{
  static operation *const volatile targets[] = { squared, halved, doubled, negated, abs };
  sink = targets[i % 5](i);
  sink = targets[i % 7 == 0](i);
  sink = apply (squared, i);
  sink = apply (doubled, i);
  sink = apply (abs, i);
  sink = apply_elsewhere (i & 1 ? halved : negated, i);
}

OPAQUE static int
dispatch (int i)
{
  /* cppcheck-suppress syntaxError */
  static void *const labels[] = { &&even, &&odd };
  switch (i % 9)
    {
    case 0:
      return 3;
    case 1:
    case 2:
      sink++;
      __attribute__ ((fallthrough));
    case 3:
      sink--;
      break;
    case 7:
      goto *labels[i & 1];
    }
even:
  sink += 2;
odd:
  return i > 20 && (i & 2 || i % 3 == 0);
}

static int
fibonacci (int n)
{
  return n < 2 ? n : fibonacci (n - 1) + fibonacci (n - 2);
}
static long
sum_to (long n, long sum)
{
  return n ? sum_to (n - 1, sum + n) : sum;
}

OPAQUE static void
sometimes_jumps (int i)
{
  if (i % 4 == 0)
    longjmp (escape, 1);
}

OPAQUE static void
jumps (int i)
{
  if (setjmp (escape) == 0)
    {
      sometimes_jumps (i);
      sink++;
    }
}

int
main (int argc, char **argv)
{
  int rounds = atoi (argv[argc - 1]);
  for (int i = 0; i < rounds; i++)
    {
      divisions (i, 1 + i % 9, i % 3 ? -7 : 1L << 40 | 5);
      sink = remainder_of (i, 8) + remainder_of (i, 1 + i % 3);
      block_moves (i % 4 * 16, i % 3 * 8);
      indirect_calls (i);
      sink = dispatch (i);
      jumps (i);
    }
  if (rounds > 50)
    sink = fibonacci (rounds % 16) + sum_to (rounds, 0);
  exit (0);
}
