/* __gcov_dump and __gcov_reset, alone and among threads.  */
#include "../../lib/scenario.h"
#include <signal.h>

STEP (early)
STEP (late)

static pthread_barrier_t barrier;
static int running;

UNCOUNTED static void
dump_twice (void)
{
  repeat (early, 10);
  __gcov_dump ();
  __gcov_dump ();
  repeat (early, 5);
  repeat (late, 7);
  __gcov_dump ();
}

UNCOUNTED static void
dump_then_exit (void)
{
  repeat (early, 10);
  __gcov_dump ();
  repeat (late, 7);
}

UNCOUNTED static void
dump_then_die (void)
{
  repeat (early, 10);
  __gcov_dump ();
  repeat (late, 7);
  raise (SIGKILL);
}

UNCOUNTED static void
reset (void)
{
  repeat (early, 10);
  __gcov_reset ();
  repeat (late, 7);
}

UNCOUNTED static void
dump_then_reset (void)
{
  repeat (early, 10);
  __gcov_dump ();
  repeat (early, 1000);
  __gcov_reset ();
  repeat (late, 7);
}

UNCOUNTED static void *
work_around_barriers (void *unused)
{
  repeat (early, 100);
  pthread_barrier_wait (&barrier);
  pthread_barrier_wait (&barrier);
  repeat (late, 7);
  return unused;
}

UNCOUNTED static void
while_a_thread_waits (void (*action) (void))
{
  pthread_barrier_init (&barrier, NULL, 2);
  pthread_t thread = start_thread (work_around_barriers, NULL);
  pthread_barrier_wait (&barrier);
  action ();
  pthread_barrier_wait (&barrier);
  pthread_join (thread, NULL);
}

UNCOUNTED static void
reset_other_thread (void)
{
  while_a_thread_waits (__gcov_reset);
}
UNCOUNTED static void
dump_other_thread (void)
{
  while_a_thread_waits (dump_then_die);
}

UNCOUNTED static void *
work_or_dump (void *number)
{
  if ((long)number < 2)
    {
      repeat (early, 2000000);
      __atomic_sub_fetch (&running, 1, __ATOMIC_RELAXED);
    }
  while (__atomic_load_n (&running, __ATOMIC_RELAXED))
    __gcov_dump ();
  return NULL;
}

UNCOUNTED static void
dump_while_busy (void)
{
  running = 2;
  run_threads (work_or_dump, 4);
  __gcov_dump ();
}

UNCOUNTED int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (dump_twice);
  VARIANT (dump_then_exit);
  VARIANT (dump_then_die);
  VARIANT (reset);
  VARIANT (dump_then_reset);
  VARIANT (reset_other_thread);
  VARIANT (dump_other_thread);
  VARIANT (dump_while_busy);
  return 2;
}
