/* Counting among live vectors, and with a tagged heap.  Each variant enters step 4 times.  */
#include "../../lib/scenario.h"
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/syscall.h>

#define HAS_SME (1 << 23)
#define VECTOR_BYTES 32 /* As the machine is started, in either mode.  */

void step (void);
void call_with_vectors (void (*) (void), const void *before, void *after, bool streaming);

static bool streaming, by_system_call;

/* A first count in a thread or a child makes system calls.  */
UNCOUNTED static void *
step_among_vectors (void *unused)
{
  unsigned char before[34 * VECTOR_BYTES], after[sizeof before];
  for (size_t i = 0; i < sizeof before; i++)
    before[i] = i % 251 + 1;
  call_with_vectors (step, before, after, streaming);
  REQUIRE (memcmp (before, after, sizeof before) == 0);
  return unused;
}

/* After the bare system call, only the kernel's wiping tells the runtime.  */
UNCOUNTED static void *
step_in_child (void *unused)
{
  pid_t child = by_system_call ? syscall (SYS_clone, SIGCHLD, 0, 0, 0, 0) : fork ();
  if (child == 0)
    {
      step_among_vectors (NULL);
      exit (0);
    }
  REQUIRE (status_of (child) == 0);
  return unused;
}

static void *
step_and_fork (void *unused)
{
  step_among_vectors (NULL);
  return step_in_child (unused);
}

static void
forks (void)
{
  step_among_vectors (NULL);
  step_in_child (NULL);
  run_threads (step_and_fork, 1);
}

static void
raw_forks (void)
{
  by_system_call = true;
  forks ();
}

static void *
stay_busy (void *unused)
{
  for (;;)
    __asm__ volatile ("");
  return unused;
}

static void
threads (void)
{
  start_thread (stay_busy, NULL);
  step_among_vectors (NULL);
  run_threads (step_among_vectors, 3);
}

UNCOUNTED static bool
heap_is_tagged (void)
{
  uintptr_t tags = 0;
  for (int i = 0; i < 20; i++)
    tags |= (uintptr_t)malloc (16) >> 56;
  return tags;
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2 && (!getenv ("GLIBC_TUNABLES") || heap_is_tagged ()));
  streaming = getenv ("STREAMING");
  REQUIRE (!streaming || getauxval (AT_HWCAP2) & HAS_SME);
  VARIANT (forks);
  VARIANT (raw_forks);
  VARIANT (threads);
  return 2;
}
