/* Works, then changes whatever the profile's path could depend on.  */
#include "../../lib/scenario.h"

STEP (step)

int
main (int argc, char **argv)
{
  printf ("%d\n", getpid ());
  fflush (stdout);
  repeat (step, 5);
  if (argc > 1 && strcmp (argv[1], "fork") == 0)
    {
      pid_t child = fork ();
      REQUIRE (child == 0 || status_of (child) == 0);
      step ();
    }
  else if (argc > 1)
    {
      /* Servers overwrite the environment's strings to set their title.  */
      for (char **entry = environ; *entry; entry++)
        memset (*entry, 'x', strlen (*entry));
      memset (argv[0], 'x', strlen (argv[0]));
      clearenv ();
      REQUIRE (chdir ("/") == 0);
      for (int i = 0; i < 1024; i++)
        close (i);
    }
  return 0;
}
