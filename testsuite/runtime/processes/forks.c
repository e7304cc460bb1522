/* Every way to fork.  Each variant works before, in the child and after.  */
#include "../../lib/scenario.h"
#include <pty.h>
#include <sched.h>
#include <signal.h>
#include <sys/syscall.h>

STEP (before)
STEP (in_child)
STEP (after)

static pthread_barrier_t parked;

/* The loop stays in this frame, so that counts of a live function cross the fork.  */
#define AROUND(name, call)                                                                         \
  OPAQUE static void name (void)                                                                   \
  {                                                                                                \
    for (int i = 0; i < 100; i++)                                                                  \
      before ();                                                                                   \
    pid_t child = call;                                                                            \
    if (child == 0)                                                                                \
      {                                                                                            \
        for (int i = 0; i < 20; i++)                                                               \
          in_child ();                                                                             \
        exit (0);                                                                                  \
      }                                                                                            \
    REQUIRE (status_of (child) == 0);                                                              \
    for (int i = 0; i < 3; i++)                                                                    \
      after ();                                                                                    \
  }

static pid_t (*volatile fork_pointer) (void) = fork;
static int terminal;

UNCOUNTED static pid_t
uninstrumented_fork (void)
{
  return fork_pointer ();
}

AROUND (plain, fork ())
AROUND (by_pointer, fork_pointer ())
AROUND (in_other_code, uninstrumented_fork ())
AROUND (in_libc, forkpty (&terminal, NULL, NULL, NULL))
AROUND (without_handlers, _Fork ())
AROUND (system_call, syscall (SYS_clone, SIGCHLD, 0, 0, 0, 0))

/* The thread's counters are not the module's first, so the child must keep other memory.  */
static void *
fork_each_way (void *unused)
{
  plain ();
  in_other_code ();
  in_libc ();
  return unused;
}

static void *
fork_without_handlers (void *unused)
{
  without_handlers ();
  system_call ();
  return unused;
}

static void
from_second_thread (void)
{
  run_threads (fork_each_way, 1);
}

static void
raw_from_second_thread (void)
{
  run_threads (fork_without_handlers, 1);
}

/* Neither a handler nor the plugin tells the child, which goes on in its parent's frame.  */
UNCOUNTED static pid_t
unseen_fork (void)
{
  static long (*volatile call) (long, ...) = syscall;
  return call (SYS_clone, SIGCHLD, 0, 0, 0, 0);
}

static volatile int sink = 7;

OPAQUE static void
unseen (void)
{
  repeat (before, 100);
  pid_t child = unseen_fork ();
  if (child == 0)
    {
      sink = 1000 / sink; /* unseen: 1 */
      for (int i = 0; i < 20; i++)
        in_child (); /* unseen: 20 */
      exit (0);
    }
  REQUIRE (status_of (child) == 0);
  repeat (after, 3);
}

/* Each is killed once its own child is, with its counts in the frame that they all share.  */
static void *
killed_generations_in_frame (void *unused)
{
  for (int depth = 0; depth < 4; depth++)
    {
      before (); /* killed: 4 */
      pid_t child = fork ();
      if (child != 0)
        {
          REQUIRE (status_of (child) == 128 + SIGKILL);
          after (); /* killed: 4 */
          if (depth == 0)
            return unused;
          break;
        }
      in_child (); /* killed: 4 */
    }
  raise (SIGKILL);
  return unused;
}

static void
killed_generations (void)
{
  run_threads (killed_generations_in_frame, 1);
}

static void
after_a_dump (void)
{
  repeat (before, 7);
  __gcov_dump ();
  plain ();
}

static void
generations (void)
{
  for (int depth = 0; depth < 5; depth++)
    {
      repeat (before, 20);
      pid_t child = fork ();
      if (child != 0)
        {
          REQUIRE (status_of (child) == 0);
          after ();
          return;
        }
    }
  repeat (in_child, 20);
}

static void *
work_and_park (void *unused)
{
  repeat (before, 1000);
  pthread_barrier_wait (&parked);
  for (;;)
    pause ();
  return unused;
}

static void *
work_in_child (void *unused)
{
  repeat (in_child, 10);
  return unused;
}

/* The child's new threads get the stacks, and so the addresses, of the parent's.  */
static void *
fork_on_thread (void *unused)
{
  pid_t child = fork ();
  if (child == 0)
    {
      run_threads (work_in_child, 2);
      exit (0);
    }
  REQUIRE (status_of (child) == 0);
  repeat (after, 3);
  return unused;
}

static void
among_threads (void)
{
  pthread_barrier_init (&parked, NULL, 3);
  start_thread (work_and_park, NULL);
  start_thread (work_and_park, NULL);
  pthread_barrier_wait (&parked);
  run_threads (fork_on_thread, 1);
}

static int forks_done;

UNCOUNTED static void *
keep_dumping (void *unused)
{
  while (!__atomic_load_n (&forks_done, __ATOMIC_RELAXED))
    __gcov_dump ();
  return unused;
}

/* A child must not inherit a lock that the dumping thread held.  */
static void
during_dumps (void)
{
  pthread_t dumper = start_thread (keep_dumping, NULL);
  for (int i = 0; i < 30; i++)
    plain ();
  __atomic_store_n (&forks_done, 1, __ATOMIC_RELAXED);
  pthread_join (dumper, NULL);
  __gcov_dump ();
}

static void
with_fork_handlers (void)
{
  pthread_atfork (before, after, in_child);
  plain ();
}

static void
as_daemon (void)
{
  repeat (before, 100);
  REQUIRE (daemon (0, 1) == 0);
  repeat (in_child, 20);
}

static void *
daemon_on_thread (void *unused)
{
  as_daemon ();
  exit (0);
  return unused;
}

static void
thread_as_daemon (void)
{
  run_threads (daemon_on_thread, 1);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (plain);
  VARIANT (by_pointer);
  VARIANT (in_other_code);
  VARIANT (in_libc);
  VARIANT (without_handlers);
  VARIANT (system_call);
  VARIANT (after_a_dump);
  VARIANT (generations);
  VARIANT (among_threads);
  VARIANT (during_dumps);
  VARIANT (with_fork_handlers);
  VARIANT (as_daemon);
  VARIANT (thread_as_daemon);
  VARIANT (from_second_thread);
  VARIANT (raw_from_second_thread);
  VARIANT (unseen);
  VARIANT (killed_generations);
  return 2;
}
