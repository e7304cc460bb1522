#include "work.h"
#include <string.h>

char source[64], destination[64];

long
negate (long value)
{
  return -value;
}

/* Nothing calls this, so --gc-sections drops it.  */
long
unreferenced (long value)
{
  return value > 3 ? value / 3 : value;
}

static double
harmonic (unsigned terms)
{
  double sum = 0;
  for (unsigned i = 1; i <= terms; i++)
    sum += 1.0 / i;
  return sum;
}

long
work (long (*transform) (long), unsigned rounds, unsigned divisor)
{
  long sum = 0;
  for (unsigned i = 0; i < rounds; i++)
    {
      if (i % divisor == 0 || (i & 5) == 4)
        memcpy (destination, source, 1 + (i & 3));
      sum += transform (i);
    }
  return sum + (long)harmonic (rounds);
}
