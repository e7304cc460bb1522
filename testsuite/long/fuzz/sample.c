/* A small program with every counter kind of -fprofile-generate, whose files seed the fuzzer.  */
#include <string.h>

static char buffer[64];

static int
remainder_of (int a, int b)
{
  return a % b;
}

static int
clear (int value, int size)
{
  memset (buffer, value, size);
  return (unsigned)value % size;
}

int
main (int argc, char **argv)
{
  int (*volatile steps[]) (int, int) = { remainder_of, clear };
  int sum = argv[0][0];
  for (int i = 1; i < 10 * argc; i++)
    sum += steps[i % 2](sum, i % 5 + 1);
  return sum == 0;
}
