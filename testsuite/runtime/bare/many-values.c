/* One divisor is frequent, but comes only after the site has filled with others.  */
#include "work.h"

volatile int sink;

__attribute__ ((noipa)) static void
divide (int divisor)
{
  sink = 1000 / divisor;
}

void
work (int rounds)
{
  for (int i = 0; i < rounds; i++)
    divide (i < 20 || i % 4 == 0 ? 100 + i : 7);
}
