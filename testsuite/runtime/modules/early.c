/* A program whose code runs before its constructors, called by the loader and by a library.  */
#include "../../lib/scenario.h"

STEP (step)

static void *
work (void *unused)
{
  repeat (step, 10);
  return unused;
}
static void
before_everything (void)
{
  step ();
}
__attribute__ ((used, section (".preinit_array"))) static void (*const first) (void)
    = before_everything;

void
called_by_library (void)
{
  run_threads (work, 2);
}

int
main (void)
{
  work (NULL);
}
