#include "steps.h"

int
static_step (int sum)
{
  return sum + 1;
}

__attribute__ ((noipa)) int
static_untrained (int value)
{
  return value * 5;
}
