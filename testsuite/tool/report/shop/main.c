#include "prices.h"
#include <stdio.h>
#include <stdlib.h>

static void
apologise (void)
{
  puts ("sorry");
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    {
      apologise ();
      return 2;
    }
  if (argv[1][0] == 'h')
    return printf ("from %d\n", prices[2]) < 0;
  int fruit = fruit_number (argv[1]), count = at_least (atoi (argv[2]), 1);
  if (fruit < 0)
    return 1;
  printf ("%d\n", prices[fruit] * count * (100 - discount (fruit, count)));
  return 0;
}
