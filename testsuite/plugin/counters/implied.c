/* Inlined functions whose counts meet around branches, joins and loops.  With an argument, it
   faults before a branch instead.  */
#include <signal.h>
#include <stdlib.h>

#define ALONE __attribute__ ((noipa))

static unsigned total;

ALONE static void
report (unsigned value)
{
  total += value;
}

static inline unsigned
odd (unsigned value)
{
  return (value * 3 + 1) ^ (value >> 3);
}

static inline unsigned
even (unsigned value)
{
  return (value >> 1) * (value + 5);
}

static inline unsigned
step (unsigned value)
{
  return value & 1 ? odd (value) : even (value);
}

static inline unsigned
peek (const unsigned *place)
{
  return *place & 1 ? odd (total) : even (total);
}

ALONE static unsigned
choose (unsigned value)
{
  return step (value);
}

ALONE static unsigned
look (const unsigned *place)
{
  return peek (place);
}

ALONE static unsigned
wander (unsigned value)
{
  for (unsigned i = value % 5; i > 0; i--)
    {
      switch (odd (value) % 7)
        {
        case 0:
          report (value);
          continue;
        case 1:
          value = step (value);
          break;
        case 2:
          return even (value);
        case 3:
          report (value);
          value = odd (value);
          break;
        }
      if (even (value) % 3 == 0)
        value = step (value + i);
    }
  return odd (value);
}

static void
exit_now (int number)
{
  (void)number;
  exit (3);
}

int
main (int argc, char **argv)
{
  (void)argv;
  signal (SIGSEGV, exit_now);
  if (argc > 1)
    return look (NULL);
  for (unsigned i = 0; i < 1000; i++)
    report (choose (i) + look (&total) + wander (i));
}
