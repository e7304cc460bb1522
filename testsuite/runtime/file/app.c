/* Each run enters step 1000 times and fills a record of some kilobytes.
     app                 exits with status 0
     app dump            dumps, and exits with status 7 if errno is as it was
     app size FILE       prints the file's size
     app remove FILE     removes the file between two dumps
     app rename OLD NEW  renames between two dumps
     app become UID      drops privileges  */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void __gcov_dump (void);

static volatile int sink, yes = 1;

__attribute__ ((noipa)) static void
step (void)
{
}

#define TEN(code) code code code code code code code code code code

__attribute__ ((noipa)) static void
many_arcs (void)
{
  TEN (TEN (TEN (if (yes) sink++;)))
}

static void
half (void)
{
  for (int i = 0; i < 500; i++)
    step ();
  for (int i = 0; i < 100; i++)
    many_arcs ();
}

int
main (int argc, char **argv)
{
  const char *mode = argc > 1 ? argv[1] : "";
  struct stat status;
  half ();
  bool in_parts = strcmp (mode, "remove") == 0 || strcmp (mode, "rename") == 0;
  if (in_parts)
    {
      __gcov_dump ();
      if (argc > 3 ? rename (argv[2], argv[3]) : remove (argv[2]))
        return 1;
    }
  half ();
  if (in_parts)
    __gcov_dump ();
  if (strcmp (mode, "size") == 0 && stat (argv[2], &status) == 0)
    printf ("%lld\n", (long long)status.st_size);
  if (strcmp (mode, "become") == 0)
    return setgid (atoi (argv[2])) || setuid (atoi (argv[2]));
  if (strcmp (mode, "dump") != 0)
    return 0;
  errno = EDOM;
  __gcov_dump ();
  return errno == EDOM ? 7 : 1;
}
