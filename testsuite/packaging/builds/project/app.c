/* One run calls static_step 1000 times and shared_step 300 times.  */

#include "steps.h"

__attribute__ ((noipa)) int
app_untrained (int value)
{
  return value * 3;
}

int
main (int argc, char **argv)
{
  int sum = 0;
  for (int i = 0; i < 1000; i++)
    sum = static_step (sum);
  for (int i = 0; i < 300; i++)
    sum = shared_step (sum);
  if (argc > 1)
    sum = app_untrained (static_untrained (shared_untrained (argv[1][0])));
  return sum != 1600;
}
