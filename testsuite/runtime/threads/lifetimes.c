/* Threads that race, come and go, never end, or work while they are being destroyed.  */
#include "../../lib/scenario.h"

STEP (step)
STEP (in_key_destructor)

static pthread_barrier_t barrier;
static pthread_key_t key;

static void *
work_long (void *unused)
{
  repeat (step, 1000000);
  return unused;
}
static void *
work_briefly (void *unused)
{
  repeat (step, 3);
  return unused;
}
static void
racing (void)
{
  run_threads (work_long, 4);
}

static void
short_lived (void)
{
  for (int i = 0; i < 250; i++)
    run_threads (work_briefly, 8);
}

static void *
work_together (void *unused)
{
  step ();
  pthread_barrier_wait (&barrier);
  step ();
  return unused;
}

static void
many_at_once (void)
{
  pthread_barrier_init (&barrier, NULL, 600);
  run_threads (work_together, 600);
}

static void *
work_and_park (void *unused)
{
  repeat (step, 500);
  pthread_barrier_wait (&barrier);
  for (;;)
    pause ();
  return unused;
}

static void
parked_at_exit (void)
{
  pthread_barrier_init (&barrier, NULL, 2);
  for (int i = 0; i < 4; i++)
    {
      pthread_t thread = start_thread (work_and_park, NULL);
      pthread_barrier_wait (&barrier);
      if (i % 2)
        REQUIRE (pthread_cancel (thread) == 0 && pthread_join (thread, NULL) == 0);
    }
}

/* Setting the key again makes libc call this in each of its four rounds.  */
static void
destroy_key (void *value)
{
  in_key_destructor ();
  pthread_setspecific (key, value);
}

UNCOUNTED static void *
set_key (void *unused)
{
  pthread_setspecific (key, &key);
  return unused;
}

static void
while_ending (void)
{
  pthread_key_create (&key, destroy_key);
  run_threads (set_key, 5);
}

/* Each thread's stack and TLS are gone, or overwritten by the next, long before the exit.  */
static void
on_own_stacks (void)
{
  for (int i = 0; i < 50; i++)
    {
      void *stack = memset (run_on_own_stack (work_briefly, NULL), 0x5a, OWN_STACK_SIZE);
      if (i % 2)
        munmap (stack, OWN_STACK_SIZE);
    }
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (racing);
  VARIANT (short_lived);
  VARIANT (many_at_once);
  VARIANT (parked_at_exit);
  VARIANT (while_ending);
  VARIANT (on_own_stacks);
  return 2;
}
