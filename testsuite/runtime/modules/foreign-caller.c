/* Built without the plugin.  Each letter of the script is a step: r resets, d dumps, f forks a
   child that goes on, k kills, and a digit calls the other module's counted_step ten to the power
   of that many times.  With t the next call is on a thread.  */
#include "../../lib/scenario.h"
#include <signal.h>

static void (*step) (void);

static void *
work (void *digit)
{
  long times = 1;
  for (int i = '0'; i < *(const char *)digit; i++)
    times *= 10;
  repeat (step, times);
  return NULL;
}

static void
go_on_in_child (void)
{
  pid_t child = fork ();
  if (child)
    exit (status_of (child));
}

void
follow (char *script, void (*given) (void))
{
  step = given;
  for (char *at = script; *at; at++)
    if (*at == 'r')
      __gcov_reset ();
    else if (*at == 'd')
      __gcov_dump ();
    else if (*at == 'f')
      go_on_in_child ();
    else if (*at == 'k')
      raise (SIGKILL);
    else if (*at == 't')
      pthread_join (start_thread (work, ++at), NULL);
    else
      work (at);
}
