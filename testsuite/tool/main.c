/* Usage: app MODE COUNT.  Mode "e" takes even steps, "o" odd ones, and "b" both.  */
#include <stdlib.h>

unsigned even_step (unsigned), odd_step (unsigned), prepare (int);

int
main (int argc, char **argv)
{
  unsigned (*volatile step) (unsigned);
  unsigned count = argc > 2 ? atoi (argv[2]) : 0, sum = prepare (argv[1][0]);
  for (unsigned i = 0; i < count; i++)
    {
      step = argv[1][0] == 'e' || (argv[1][0] == 'b' && i % 4 == 0) ? even_step : odd_step;
      sum += step (i);
    }
  return sum == 1;
}
