#include "steps.h"

int
shared_step (int sum)
{
  return sum + 2;
}

__attribute__ ((noipa)) int
shared_untrained (int value)
{
  return value * 7;
}
