/* Fibers that two threads pass to and fro, so that a call returns on another thread.  */
#include "../../lib/scenario.h"
#include <ucontext.h>

enum
{
  FIBERS = 2,
  ROUNDS = 100,
  SPINS = 10000
};

static struct fiber
{
  ucontext_t context, host;
  char stack[128 << 10];
} fibers[FIBERS];

static pthread_barrier_t round_over;
static volatile int sink;

STEP (step)

static inline void
yield (struct fiber *self)
{
  swapcontext (&self->context, &self->host);
}

/* The change of thread is two calls deep, in functions that the compiler can see into.  */
__attribute__ ((noinline)) static void
yield_deeper (struct fiber *self)
{
  yield (self);
}

static void yield_in_recursion (struct fiber *, int depth);

static void
live (int number)
{
  for (int round = 0; round < ROUNDS; round++)
    {
      for (int i = 0; i < SPINS; i++)
        {
          step ();
          if (i % 4 == 0)
            sink = i; /* count: 2 * 100 * 2500 */
        }
      if (round % 3 == 1)
        yield (&fibers[number]);
      else if (round % 3 == 2)
        yield_in_recursion (&fibers[number], 3);
      else
        yield_deeper (&fibers[number]);
    }
}

/* Or in a cycle of functions that come after their caller.  */
__attribute__ ((noinline)) static void
descend (struct fiber *self, int depth)
{
  if (depth)
    yield_in_recursion (self, depth - 1);
  else
    yield_deeper (self);
  sink = depth;
}

__attribute__ ((noinline)) static void
yield_in_recursion (struct fiber *self, int depth)
{
  descend (self, depth);
  sink = depth;
}

static void *
host (void *number)
{
  for (int round = 0; round <= ROUNDS; round++)
    {
      struct fiber *fiber = &fibers[((long)number + round) % FIBERS];
      swapcontext (&fiber->host, &fiber->context);
      pthread_barrier_wait (&round_over); /* count: 2 * 101 */
    }
  return NULL;
}

int
main (void)
{
  for (int i = 0; i < FIBERS; i++)
    {
      ucontext_t *context = &fibers[i].context;
      getcontext (context);
      context->uc_stack = (stack_t){ .ss_sp = fibers[i].stack, .ss_size = sizeof fibers[i].stack };
      context->uc_link = &fibers[i].host;
      makecontext (context, (void (*) (void))live, 1, i);
    }
  pthread_barrier_init (&round_over, NULL, FIBERS);
  run_threads (host, FIBERS);
}
