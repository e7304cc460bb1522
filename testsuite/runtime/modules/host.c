/* A program that is linked to one library and loads others.  */
#include "../../lib/scenario.h"
#include "library.h"
#include <dlfcn.h>
#include <signal.h>

extern const struct library linked;
static const struct library *loaded;
static void *handle;
static pthread_barrier_t barrier;

STEP (host_step)
STEP (called_back)

UNCOUNTED static void
load (const char *path, const char *name)
{
  handle = dlopen (path, RTLD_NOW);
  REQUIRE (handle && (loaded = dlsym (handle, name)));
}

UNCOUNTED static void
unload (const char *path)
{
  REQUIRE (dlclose (handle) == 0 && dlopen (path, RTLD_NOW | RTLD_NOLOAD) == NULL);
}

UNCOUNTED static void
work (long times)
{
  if (!loaded)
    load ("./libloaded.so", "loaded");
  repeat (host_step, times);
  repeat (linked.step, times);
  repeat (loaded->step, times);
}

static void
dump_in_host (void)
{
  work (5);
  __gcov_dump ();
  raise (SIGKILL);
}
static void
dump_in_library (void)
{
  work (5);
  loaded->dump ();
  raise (SIGKILL);
}
static void
reset_in_host (void)
{
  work (100);
  __gcov_reset ();
  work (5);
}
static void
reset_in_library (void)
{
  work (100);
  loaded->reset ();
  work (5);
}
static void
load_after_dump (void)
{
  repeat (host_step, 5);
  repeat (linked.step, 5);
  __gcov_dump ();
  load ("./libloaded.so", "loaded");
  repeat (loaded->step, 5);
}

static void
exit_in_library (void)
{
  work (5);
  loaded->end ();
}
static void
exec_in_host (void)
{
  work (5);
  execl ("/bin/true", "true", (char *)NULL);
}

static void
fork_in_host (void)
{
  work (3);
  pid_t child = fork ();
  work (1);
  REQUIRE (child == 0 || status_of (child) == 0);
}

static void
called_from_destructors (void)
{
  work (1);
  linked.call_at_unload (called_back);
  loaded->call_at_unload (linked.step);
}

UNCOUNTED static void *
call_back_once (void *unused)
{
  called_back ();
  return unused;
}

UNCOUNTED static void
call_back_on_thread (void)
{
  pthread_join (start_thread (call_back_once, NULL), NULL);
}

static void
first_thread_at_exit (void)
{
  repeat (called_back, 10);
  linked.call_at_unload (call_back_on_thread);
}

/* Nothing may lead into an unloaded library: not a thread's end, a fork, a dump or the exit.  */
static void *
use_each_load (void *unused)
{
  for (int i = 0; i < 100; i++)
    {
      pthread_barrier_wait (&barrier);
      repeat (loaded->step, 2);
      pthread_barrier_wait (&barrier);
    }
  pthread_barrier_wait (&barrier);
  return unused;
}

static void
load_cycles (void)
{
  pthread_barrier_init (&barrier, NULL, 2);
  pthread_t thread = start_thread (use_each_load, NULL);
  for (int i = 0; i < 100; i++)
    {
      load ("./libloaded.so", "loaded");
      pthread_barrier_wait (&barrier);
      loaded->step ();
      pthread_barrier_wait (&barrier);
      unload ("./libloaded.so");
    }
  pthread_barrier_wait (&barrier);
  pthread_join (thread, NULL);
  pid_t child = fork ();
  __gcov_dump ();
  REQUIRE (child == 0 || status_of (child) == 0);
}

UNCOUNTED static long
mapped_pages (void)
{
  long pages;
  FILE *file = fopen ("/proc/self/statm", "r");
  REQUIRE (file && fscanf (file, "%ld", &pages) == 1);
  fclose (file);
  return pages;
}

static void
cycles_leak_nothing (void)
{
  long pages_when_warm = 0;
  for (int i = 0; i < 300; i++)
    {
      load ("./libloaded.so", "loaded");
      loaded->step ();
      unload ("./libloaded.so");
      if (i == 20)
        pages_when_warm = mapped_pages ();
    }
  REQUIRE (mapped_pages () - pages_when_warm < 100);
}

static void
many_at_once (void)
{
  for (int i = 0; i < 300; i++)
    {
      char path[32];
      sprintf (path, "./copies/%d.so", i);
      load (path, "loaded");
      loaded->step ();
    }
}

/* The two libraries take turns at one address.  */
static void
indirect_calls (void)
{
  for (int i = 0; i < 6; i++)
    {
      const char *path = i % 3 ? "./libloaded.so" : "./libother.so";
      load (path, i % 3 ? "loaded" : "other");
      for (int j = 0; j < 10; j++)
        {
          loaded->callee ();
          linked.call_now (j % 2 ? loaded->callee : called_back);
          loaded->call_now (j % 5 ? linked.callee : called_back);
        }
      unload (path);
    }
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (dump_in_host);
  VARIANT (dump_in_library);
  VARIANT (reset_in_host);
  VARIANT (reset_in_library);
  VARIANT (load_after_dump);
  VARIANT (exit_in_library);
  VARIANT (exec_in_host);
  VARIANT (fork_in_host);
  VARIANT (called_from_destructors);
  VARIANT (first_thread_at_exit);
  VARIANT (load_cycles);
  VARIANT (cycles_leak_nothing);
  VARIANT (many_at_once);
  VARIANT (indirect_calls);
  return 2;
}
