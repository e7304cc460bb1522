/* Uses what the program may take for its own.  */
#include "../../lib/scenario.h"
#include <dlfcn.h>
#include <sys/resource.h>

#define THREADS 2000

STEP (step)
static pthread_barrier_t all_alive;

static void *
step_and_wait (void *unused)
{
  step ();
  pthread_barrier_wait (&all_alive);
  return unused;
}

UNCOUNTED static int
mappings (void)
{
  FILE *file = fopen ("/proc/self/maps", "r");
  int lines = 0;
  for (int byte; (byte = getc (file)) != EOF;)
    lines += byte == '\n';
  fclose (file);
  return lines;
}

static void
small_threads (void)
{
  const struct rlimit room = { 128 << 20, 128 << 20 };
  REQUIRE (setrlimit (RLIMIT_AS, &room) == 0);
  pthread_attr_t attributes;
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, 32 << 10);
  pthread_attr_setguardsize (&attributes, 0);
  pthread_barrier_init (&all_alive, NULL, THREADS + 1);
  int before = mappings ();
  for (int i = 0; i < THREADS; i++)
    REQUIRE (pthread_create (&(pthread_t){ 0 }, &attributes, step_and_wait, NULL) == 0);
  pthread_barrier_wait (&all_alive);
  /* Stacks without guards may or may not merge into one mapping.  */
  REQUIRE (mappings () - before < THREADS + 40);
}

static void
static_tls (void)
{
  REQUIRE (dlopen ("./libcounted.so", RTLD_NOW) && dlopen ("./libgreedy.so", RTLD_NOW));
}

static void *
call (void *function)
{
  repeat ((void (*) (void))function, 1000);
  return NULL;
}

static void
other_namespace (void)
{
  void *library = dlmopen (LM_ID_NEWLM, "./libcounted.so", RTLD_NOW);
  REQUIRE (library);
  pthread_t threads[4];
  call (dlsym (library, "counted"));
  for (size_t i = 0; i < LENGTH (threads); i++)
    threads[i] = start_thread (call, dlsym (library, "counted"));
  for (size_t i = 0; i < LENGTH (threads); i++)
    pthread_join (threads[i], NULL);
  dlclose (library);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (small_threads);
  VARIANT (static_tls);
  VARIANT (other_namespace);
  return 2;
}
