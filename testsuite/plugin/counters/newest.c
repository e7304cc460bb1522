/* What C23 and recent GCCs add to values and to control flow.  */
#include "../../lib/scenario.h"

typedef char __attribute__ ((hardbool (0x5a))) guarded;

static volatile long sink;

OPAQUE static void
divisions (unsigned _BitInt (7) narrow, _BitInt (100) wide, unsigned _BitInt (300) widest)
{
  sink = 100uwb % narrow;
  sink = (wide << 35 << 35) / wide;
  sink = (widest << 60 << 60 << 60) % widest;
  switch (widest)
    {
    case 3:
      sink++;
      break;
    case 5 ... 9:
      sink--;
    }
}

static bool
is_positive (int x)
{
  return x > 0;
}

OPAQUE static int
assuming (int x, guarded flag)
{
  [[gnu::assume (is_positive (x) && x < 1000)]];
  return flag ? x / 3 : x % 7;
}

OPAQUE static void
named_loops (int end)
{
rows:
  for (int i = 0; i < end; i++)
    for (int j = 0; j < end; j++)
      {
        if (int sum = i + j; sum % 5 == 4)
          continue rows;
        if (i * j > 40)
          break rows;
        sink += j;
      }
}

/* GCC can vectorise a loop with an early exit.  */
OPAQUE static int
position_of (int wanted)
{
  static int values[256] __attribute__ ((aligned (64))) = { [77] = 1, [200] = 2 };
  sink = (long)values;
  for (int i = 0; i < 256; i++)
    if (values[i] == wanted)
      return i;
  return -1;
}

int
main ()
{
  for (int i = 1; i < 20; i++)
    {
      divisions (i % 4 + 1, i % 3 + 1, i);
      named_loops (i);
      sink += assuming (i, i & 1) + position_of (i % 4);
    }
}
