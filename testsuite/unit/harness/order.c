/* Calls a function for each letter of its argument.  */
#include "../../lib/scenario.h"

STEP (a)
STEP (b)

UNCOUNTED int
main (int argc, char **argv)
{
  for (const char *letter = argv[argc - 1]; *letter; letter++)
    *letter == 'a' ? a () : b ();
}
