/* Every way for a process to end itself.  */
#include "../../lib/scenario.h"
#include <assert.h>
#include <err.h>
#include <errno.h>
#include <setjmp.h>
#include <signal.h>

STEP (before)
STEP (in_atexit)
STEP (in_quick_exit)
STEP (in_handler)
STEP (in_destructor)

static volatile int zero;
static sigjmp_buf escape;

__attribute__ ((destructor (101))) static void
last_destructor (void)
{
  in_destructor ();
}

static void
by_exit (void)
{
  exit (3);
}
static void
by_errx (void)
{
  errx (3, "ending");
}
static void
by__exit (void)
{
  _exit (3);
}
static void
by__Exit (void)
{
  _Exit (3);
}
static void
by_quick_exit (void)
{
  quick_exit (3);
}
static void
by_abort (void)
{
  abort ();
}
static void
by_assert (void)
{
  assert (zero);
}
static void
by_assert_perror (void)
{
  assert_perror (EIO + zero);
}

static void
by_pointer (void)
{
  static void (*volatile end) (int) = _exit;
  end (3);
}

static void
exit_inside_exit (void)
{
  atexit (by__exit);
  exit (0);
}
static void *
end_on_thread (void *unused)
{
  by__exit ();
  return unused;
}
static void
on_another_thread (void)
{
  run_threads (end_on_thread, 1);
}

static void *
outlive_main (void *main_thread)
{
  pthread_join ((pthread_t)main_thread, NULL);
  before ();
  return NULL;
}

static void
last_thread_ends (void)
{
  start_thread (outlive_main, (void *)pthread_self ());
  pthread_exit (NULL);
}

static void
handle_and_jump (int number)
{
  in_handler ();
  siglongjmp (escape, number);
}
static void
handle_and_exit (int number)
{
  in_handler ();
  _exit (number);
}

static void
abort_is_caught (void)
{
  signal (SIGABRT, handle_and_jump);
  if (sigsetjmp (escape, 1) == 0)
    abort ();
  before ();
}

static void
crash_is_caught (void)
{
  signal (SIGSEGV, handle_and_exit);
  raise (SIGSEGV);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  atexit (in_atexit);
  REQUIRE (at_quick_exit (in_quick_exit) == 0);
  repeat (before, 100);
  VARIANT (by_exit);
  VARIANT (by_errx);
  VARIANT (by__exit);
  VARIANT (by__Exit);
  VARIANT (by_quick_exit);
  VARIANT (by_abort);
  VARIANT (by_assert);
  VARIANT (by_assert_perror);
  VARIANT (by_pointer);
  VARIANT (exit_inside_exit);
  VARIANT (on_another_thread);
  VARIANT (last_thread_ends);
  VARIANT (abort_is_caught);
  VARIANT (crash_is_caught);
  return 2;
}
