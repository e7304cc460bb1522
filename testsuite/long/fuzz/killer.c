/* Linked with sample.c, this leaves a side file that has counts both before and after a flush.  */
#include <signal.h>

void __gcov_dump (void);
void __gcov_reset (void);
int main (int, char **);

__attribute__ ((constructor)) static void
run_and_die (void)
{
  char *arguments[] = { "sample", 0 };
  main (1, arguments);
  __gcov_dump ();
  __gcov_reset ();
  main (1, arguments);
  raise (SIGKILL);
}
