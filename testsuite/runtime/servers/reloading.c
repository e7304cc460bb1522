/* Usage: reloading CYCLES.  Keeps one of two libraries loaded while it loads the other anew, calls
   each from two threads, and is killed.  */
#include "../../lib/scenario.h"
#include <dlfcn.h>
#include <signal.h>

static void *
call (void *function)
{
  ((void (*) (void))function) ();
  return NULL;
}

int
main (int argc, char **argv)
{
  const char *names[] = { "./small.so", "./large.so" };
  void *handles[2] = { NULL, NULL };
  REQUIRE (argc == 2);
  for (int i = 0; i < 2 * atoi (argv[1]); i++)
    {
      REQUIRE (!handles[i & 1] || dlclose (handles[i & 1]) == 0);
      REQUIRE (handles[i & 1] = dlopen (names[i & 1], RTLD_NOW));
      void *function = dlsym (handles[i & 1], i & 1 ? "large" : "small");
      call (function);
      pthread_join (start_thread (call, function), NULL);
    }
  raise (SIGKILL);
}
