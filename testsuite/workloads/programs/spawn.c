/* Usage: spawn thread|exit|exec COUNT.  Start COUNT threads or children, one at a time.  Each calls
   a function; a child then exits, or becomes a program that is not instrumented.  */
#include <err.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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
run_child (int execs)
{
  int status;
  pid_t child = fork ();
  if (child == 0)
    {
      work (NULL);
      if (execs)
        execl ("/bin/true", "true", (char *)NULL);
      exit (execs);
    }
  return child < 0 || waitpid (child, &status, 0) != child || status != 0;
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    errx (2, "usage: spawn thread|exit|exec COUNT");
  int threads = strcmp (argv[1], "thread") == 0, execs = strcmp (argv[1], "exec") == 0;
  for (int left = atoi (argv[2]); left > 0; left--)
    if (threads ? run_thread () : run_child (execs))
      return 1;
}
