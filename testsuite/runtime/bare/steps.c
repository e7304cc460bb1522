/* Usage: steps STEP...  Not instrumented.  A number is that many rounds of work; "text" and "raw"
   write to standard output; "reset" resets; "memory" prints .data and .bss as a debugger would.  */
#include "work.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef WITH_LIBGCOV
#include <compactprof.h>
#endif

int
uninstrumented (int x)
{
  return x;
}

#ifndef WITH_LIBGCOV
extern char __data_start[], _end[];

static void
print (const void *data, size_t size, void *file)
{
  fwrite (data, 1, size, file);
}

/* There is one thread.  */
unsigned long
compactprof_lock (void)
{
  return 0;
}

void
compactprof_unlock (unsigned long state)
{
  (void)state;
}
#endif

int
main (int count, char **steps)
{
  for (int i = 1; i < count; i++)
    if (atoi (steps[i]))
      work (atoi (steps[i]));
#ifndef WITH_LIBGCOV
    else if (strcmp (steps[i], "text") == 0)
      compactprof_write_text (print, stdout);
    else if (strcmp (steps[i], "raw") == 0)
      compactprof_write (print, stdout);
    else if (strcmp (steps[i], "reset") == 0)
      compactprof_reset ();
    else
      print (__data_start, (size_t)_end - (size_t)__data_start, stdout);
#endif
}
