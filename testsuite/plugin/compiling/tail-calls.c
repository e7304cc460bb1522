/* The ways in which a function can reach a musttail call.  */
#include "../../lib/scenario.h"

#define TAIL __attribute__ ((musttail))

static volatile int sink;

OPAQUE static int
last (int x)
{
  return x;
}

OPAQUE __attribute__ ((const)) static int
constant (int x)
{
  return x + 1;
}

OPAQUE static void
store (int x)
{
  sink = x;
}

OPAQUE static int
after_a_branch (int x)
{
  if (x & 1)   /* count: 30 */
    sink += 3; /* count: 15 */
  else
    sink ^= 5;          /* count: 15 */
  TAIL return last (x); /* count: 30 */
}

OPAQUE static int
after_a_call (int x)
{
  if (last (x) % 3 == 0)    /* count: 30 */
    sink += 3;              /* count: 10 */
  TAIL return constant (x); /* count: 30 */
}

OPAQUE static int
beside_a_return (int x)
{
  if (x % 5 == 0)         /* count: 30 */
    TAIL return last (x); /* count: 6 */
  if (x % 5 == 1)         /* count: 24 */
    return sink;          /* count: 6 */
  TAIL return last (-x);  /* count: 18 */
}

OPAQUE static void
out_of_a_loop (int x)
{
  for (;; x++)
    {
      volatile int local[2] = { x, 1 };
      if (local[0] % 3 == 0)   /* count: 60 */
        TAIL return store (x); /* count: 30 */
    }
}

OPAQUE static int
into_itself (int x)
{
  if (x == 0) /* count: 30 + 435 */
    return sink;
  TAIL return into_itself (x - 1); /* count: 435 */
}

int
main (void)
{
  for (int i = 0; i < 30; i++)
    {
      store (after_a_branch (i) + after_a_call (i) + beside_a_return (i) + into_itself (i));
      out_of_a_loop (i);
    }
}
