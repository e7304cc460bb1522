/* Divides by its argument, as often as its argument says.  */
#include <stdlib.h>

static volatile int quotient;

__attribute__ ((noipa)) static void
divide (int divisor)
{
  quotient = 1000 / divisor; /* count: 2 * 3 + 1 */
}

int
main (int argc, char **argv)
{
  int times = atoi (argv[argc - 1]);
  for (int i = 0; i < times; i++)
    divide (times);
}
