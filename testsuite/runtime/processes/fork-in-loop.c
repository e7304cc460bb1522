/* Parent and children return through the same frames, as servers' do.  */
#include "../../lib/scenario.h"

static volatile unsigned sink;

OPAQUE static int
serve (unsigned request)
{
  sink = 1000 % (request + 1);
  pid_t child = fork ();
  if (child == 0)
    return 1;
  REQUIRE (status_of (child) == 0);
  return 0;
}

int
main (void)
{
  for (unsigned request = 0; request < 5; request++)
    if (serve (request))
      {
        sink = 1000 / (request + 1); /* count: 5 */
        break;
      }
}
