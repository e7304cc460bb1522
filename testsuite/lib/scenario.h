/* Helpers for the scenarios' programs.  They stay out of the profile, so that they can stand for
   code that was built without instrumentation.  */
#ifndef SCENARIO_H
#define SCENARIO_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define OPAQUE __attribute__ ((noipa))
#define UNCOUNTED __attribute__ ((no_profile_instrument_function, noipa, unused))
#define LENGTH(array) (sizeof (array) / sizeof *(array))

/* Define a function that exists to have its entries counted.  */
#define STEP(name)                                                                                 \
  OPAQUE void name (void) { __asm__ volatile (""); }

#define REQUIRE(condition) require_that (!!(condition), #condition, __LINE__)

/* In main: run the function that the first argument names.  */
#define VARIANT(name)                                                                              \
  if (strcmp (argv[1], #name) == 0)                                                                \
  return name (), 0

#ifdef __cplusplus
extern "C"
{
#endif
  void __gcov_dump (void);
  void __gcov_reset (void);
#ifdef __cplusplus
}
#endif

UNCOUNTED static void
require_that (int holds, const char *text, int line)
{
  if (holds)
    return;
  fprintf (stderr, "line %d: not true: %s\n", line, text);
  _exit (99);
}

UNCOUNTED static void
repeat (void (*step) (void), long times)
{
  while (times-- > 0)
    step ();
}

/* Wait for CHILD; return its exit status, or 128 + its signal.  */
UNCOUNTED static int
status_of (pid_t child)
{
  int status;
  REQUIRE (child > 0 && waitpid (child, &status, 0) == child);
  return WIFEXITED (status) ? WEXITSTATUS (status) : 128 + WTERMSIG (status);
}

UNCOUNTED static pthread_t
start_thread (void *(*body) (void *), void *argument)
{
  pthread_t thread;
  REQUIRE (pthread_create (&thread, NULL, body, argument) == 0);
  return thread;
}

/* Run BODY on COUNT threads at once, passing each its number, and wait for them.  */
UNCOUNTED static void
run_threads (void *(*body) (void *), long count)
{
  pthread_t threads[count];
  for (long i = 0; i < count; i++)
    threads[i] = start_thread (body, (void *)i);
  for (long i = 0; i < count; i++)
    pthread_join (threads[i], NULL);
}

#define OWN_STACK_SIZE (256 << 10)

/* Run BODY on a thread whose stack, and so whose TLS, is newly mapped.  Return that stack.  */
UNCOUNTED static void *
run_on_own_stack (void *(*body) (void *), void *argument)
{
  void *stack
      = mmap (NULL, OWN_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  pthread_attr_setstack (&attributes, stack, OWN_STACK_SIZE);
  REQUIRE (pthread_create (&thread, &attributes, body, argument) == 0);
  pthread_join (thread, NULL);
  return stack;
}

#endif
