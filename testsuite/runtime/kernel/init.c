/* The guest's first process.  Each line of /jobs is "NAME VARIABLE PROGRAM ARGUMENT".  For each it
   prints "status NAME NUMBER", and then "file NAME/FILE HEX" for every file of its profile.  */
#include "../../lib/scenario.h"
#include <glob.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <termios.h>

static void
print_files (const char *name)
{
  char pattern[128];
  glob_t found = { 0 };
  snprintf (pattern, sizeof pattern, "%s/*", name);
  glob (pattern, 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++)
    {
      FILE *file = fopen (found.gl_pathv[i], "r");
      printf ("file %s ", found.gl_pathv[i]);
      for (int byte; (byte = getc (file)) != EOF;)
        printf ("%02X", byte);
      putchar ('\n');
      fclose (file);
    }
  globfree (&found);
}

int
main (void)
{
  REQUIRE (mount ("proc", "/proc", "proc", 0, NULL) == 0);
  REQUIRE (mount ("tmpfs", "/runs", "tmpfs", 0, NULL) == 0 && chdir ("/runs") == 0);
  FILE *jobs = fopen ("/jobs", "r");
  char name[64], variable[64], program[64], argument[64], profile[128];
  while (fscanf (jobs, "%63s %63s %63s %63s", name, variable, program, argument) == 4)
    {
      snprintf (profile, sizeof profile, "COMPACTPROF_FILE=%s/prof.bin", name);
      pid_t child = fork ();
      if (child == 0)
        {
          execle (program, program, argument, NULL, (char *[]){ variable, profile, NULL });
          _exit (127);
        }
      printf ("\nstatus %s %d\n", name, status_of (child));
      print_files (name);
      fflush (stdout);
    }
  fclose (jobs);
  tcdrain (STDOUT_FILENO);
  return reboot (RB_POWER_OFF);
}
