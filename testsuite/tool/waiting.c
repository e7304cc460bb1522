/* Takes 3 steps, dumps, takes 4 more and says so; then 8 more once its input ends.  */
#include <gcov.h>
#include <unistd.h>

unsigned even_step (unsigned);

static void
take_steps (unsigned count)
{
  while (count-- > 0)
    even_step (count);
}

int
main (void)
{
  char letter;
  take_steps (3);
  __gcov_dump ();
  __gcov_reset ();
  take_steps (4);
  if (write (STDOUT_FILENO, "\n", 1) != 1 || read (STDIN_FILENO, &letter, 1) != 0)
    return 1;
  take_steps (8);
  return 0;
}
