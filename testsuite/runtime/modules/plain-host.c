/* A program built without instrumentation that loads a library in unusual ways.  */
#include "../../lib/scenario.h"
#include "library.h"
#include <dlfcn.h>
#include <signal.h>
#include <sys/mman.h>

static void *
use (void *handle)
{
  REQUIRE (handle);
  const struct library *library = dlsym (handle, "loaded");
  repeat (library->step, 5);
  return handle;
}

static void *
load (void)
{
  return use (dlopen ("./libloaded.so", RTLD_NOW));
}

static void
in_namespaces (void)
{
  dlclose (use (dlmopen (LM_ID_NEWLM, "./libloaded.so", RTLD_NOW)));
  use (dlmopen (LM_ID_NEWLM, "./libloaded.so", RTLD_NOW));
}

static void
dump_by_name (void)
{
  void (*dump) (void) = dlsym (load (), "__gcov_dump");
  REQUIRE (dump);
  dump ();
  raise (SIGKILL);
}

static void *
load_and_unload (void *unused)
{
  for (int i = 0; i < 20; i++)
    dlclose (load ());
  return unused;
}

static void
on_threads (void)
{
  run_threads (load_and_unload, 3);
}
static void
load_and_keep (void)
{
  load ();
}
static void
while_exiting (void)
{
  atexit (load_and_keep);
}
static void
after_chdir (void)
{
  void *handle = load ();
  REQUIRE (chdir ("/") == 0);
  dlclose (handle);
}

static void
unload_in_child (void)
{
  void *handle = load ();
  pid_t child = fork ();
  dlclose (use (handle));
  REQUIRE (child == 0 || status_of (child) == 0);
}

static void *
step_often (void *handle)
{
  repeat (((const struct library *)dlsym (handle, "loaded"))->step, 200000);
  return NULL;
}

/* The library has no word in TLS, and finds shards by thread pointers, some of which differ only in
   bits that its tables ignore.  */
static void
on_alike_stacks (void)
{
  enum
  {
    THREADS = 6,
    DISTANCE = 16 << 20
  };
  void *handle = load ();
  for (int generation = 0; generation < 2; generation++)
    {
      char *stacks = mmap (NULL, THREADS * DISTANCE, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      pthread_t threads[THREADS];
      for (int i = 0; i < THREADS; i++)
        {
          pthread_attr_t attributes;
          pthread_attr_init (&attributes);
          pthread_attr_setstack (&attributes, stacks + i * DISTANCE, (1 << 20) + i / 2 * 256);
          REQUIRE (pthread_create (&threads[i], &attributes, step_often, handle) == 0);
        }
      step_often (handle);
      for (int i = 0; i < THREADS; i++)
        pthread_join (threads[i], NULL);
      pid_t child = generation == 0 ? fork () : 0;
      if (child)
        {
          REQUIRE (status_of (child) == 0);
          return;
        }
    }
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (in_namespaces);
  VARIANT (dump_by_name);
  VARIANT (on_threads);
  VARIANT (on_alike_stacks);
  VARIANT (while_exiting);
  VARIANT (after_chdir);
  VARIANT (unload_in_child);
  return 2;
}
