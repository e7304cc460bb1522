/* A program built without instrumentation that loads a library in unusual ways.  */
#include "../../lib/scenario.h"
#include "library.h"
#include <dlfcn.h>
#include <signal.h>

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

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (in_namespaces);
  VARIANT (dump_by_name);
  VARIANT (on_threads);
  VARIANT (while_exiting);
  VARIANT (after_chdir);
  VARIANT (unload_in_child);
  return 2;
}
