/* Usage: spawn threads|forks.  Start 10,000, one at a time; each calls a function and ends.  */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  COUNT = 10000
};

static volatile int calls;

__attribute__ ((noinline)) static void *
work (void *unused)
{
  calls++;
  return unused;
}

static int
run_thread (void)
{
  pthread_t thread;
  return pthread_create (&thread, NULL, work, NULL) || pthread_join (thread, NULL);
}

static int
run_child (void)
{
  int status;
  pid_t child = fork ();
  if (child == 0)
    {
      work (NULL);
      exit (0);
    }
  return child < 0 || waitpid (child, &status, 0) != child || status != 0;
}

int
main (int argc, char **argv)
{
  int forks = argc > 1 && strcmp (argv[1], "forks") == 0;
  for (int i = 0; i < COUNT; i++)
    if (forks ? run_child () : run_thread ())
      return 1;
}
