/* Signal handlers that run the code they interrupted.  Prints how often `step` ran.  */
#include "../../lib/scenario.h"
#include <signal.h>
#include <sys/time.h>

static volatile unsigned sink;
static long in_handlers, outside;
static int dumping;

OPAQUE static void
step (unsigned divisor)
{
  sink = 1000 / divisor;
}

/* Many functions, so that a signal often finds its thread entering one for the first time.  */
#define TEN(each, prefix)                                                                          \
  each (prefix##0) each (prefix##1) each (prefix##2) each (prefix##3) each (prefix##4)             \
      each (prefix##5) each (prefix##6) each (prefix##7) each (prefix##8) each (prefix##9)
#define FORTY(each) TEN (each, a) TEN (each, b) TEN (each, c) TEN (each, d)
#define DEFINE(name)                                                                               \
  OPAQUE static void name (unsigned divisor)                                                       \
  {                                                                                                \
    step (divisor);                                                                                \
    sink = 0;                                                                                      \
  }
#define ADDRESS(name) name,
FORTY (DEFINE)
static void (*const functions[]) (unsigned) = { FORTY (ADDRESS) };

OPAQUE static void
work (long *tally)
{
  for (size_t i = 0; i < LENGTH (functions); i++)
    functions[i](1 + i % 20);
  __atomic_add_fetch (tally, LENGTH (functions), __ATOMIC_RELAXED);
}

UNCOUNTED static void
handle (int number)
{
  work (&in_handlers);
  if (dumping && number)
    __gcov_dump ();
}

UNCOUNTED static void
mask_alarms (int how)
{
  sigset_t alarms;
  sigemptyset (&alarms);
  sigaddset (&alarms, SIGALRM);
  pthread_sigmask (how, &alarms, NULL);
}

/* Each alarm is set by the code it interrupts, so that slow handlers cannot starve that code.  */
UNCOUNTED static void
work_under_alarm (long microseconds)
{
  long seen = __atomic_load_n (&in_handlers, __ATOMIC_RELAXED);
  setitimer (ITIMER_REAL, &(struct itimerval){ .it_value.tv_usec = microseconds }, NULL);
  do
    {
      work (&outside);
      if (dumping)
        __gcov_dump ();
    }
  while (__atomic_load_n (&in_handlers, __ATOMIC_RELAXED) == seen);
}

UNCOUNTED static void
in_hot_code (void)
{
  for (int i = 0; i < 1500; i++)
    work_under_alarm (20);
}

UNCOUNTED static void *
start_under_alarm (void *delay)
{
  mask_alarms (SIG_UNBLOCK);
  work_under_alarm ((long)delay);
  return NULL;
}

/* Each thread gets a stack at a new address, and with it new counters.  */
UNCOUNTED static void
in_cold_code (void)
{
  mask_alarms (SIG_BLOCK);
  for (long i = 0; i < 300; i++)
    run_on_own_stack (start_under_alarm, (void *)(1 + i % 40));
}

UNCOUNTED static void
in_dumps (void)
{
  dumping = 1;
  for (int i = 0; i < 100; i++)
    work_under_alarm (1 + i);
}

/* A handler's first counts, and a dump, fit in 8 KiB more than the kernel needs.  */
UNCOUNTED static void
on_small_stack (void)
{
  size_t guard = 65536, size = sysconf (_SC_MINSIGSTKSZ) + 8192;
  char *pages
      = mmap (NULL, guard + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (pages, guard, PROT_NONE);
  REQUIRE (sigaltstack (&(stack_t){ .ss_sp = pages + guard, .ss_size = size }, NULL) == 0);
  dumping = 1;
  raise (SIGALRM);
}

UNCOUNTED static void
report (void)
{
  printf ("%ld\n", in_handlers + outside);
  if (dumping)
    __gcov_dump ();
}

UNCOUNTED int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  atexit (report);
  sigaction (SIGALRM, &(struct sigaction){ .sa_handler = handle, .sa_flags = SA_ONSTACK }, NULL);
  VARIANT (in_hot_code);
  VARIANT (in_cold_code);
  VARIANT (in_dumps);
  VARIANT (on_small_stack);
  return 2;
}
