/* Every way in which control enters, crosses and leaves a C function, with value sites.  */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SEPARATE __attribute__ ((noipa))

static volatile unsigned sink;
static jmp_buf recovery;

SEPARATE __attribute__ ((const)) static unsigned
triple (unsigned n)
{
  return n % 7 ? 3 * n : 1;
}

SEPARATE static void
branches (unsigned n, unsigned divisor)
{
  if (n % 3 == 0 || (n > 50 && n % 5 == 1))
    sink = n % divisor;
  else if (triple (n) > 100)
    sink = n / divisor;
  switch (n % 11)
    {
    case 0:
      sink++;
      __attribute__ ((fallthrough));
    case 1:
      sink ^= 5;
      break;
    case 4:
      return;
    case 7:
      __asm__ volatile ("" ::: "memory");
      break;
    }
  for (unsigned i = 0; i < n % 9; i++)
    for (unsigned j = i; j < 5; j++)
      if (sink++ % 13 == 0)
        break;
}

SEPARATE static void
copies (unsigned n)
{
  static char from[64], to[64];
  if (n & 1)
    memcpy (to, from, n % 8 ? 8 : n % 64);
  sink = to[n % 64];
}

SEPARATE static void
computed_goto (unsigned n)
{
  // cppcheck-suppress syntaxError
  static void *const steps[] = { &&halve, &&lower, &&done };
  goto *steps[n % 2];
halve:
  n /= 2;
  goto *steps[n ? n % 2 : 2];
lower:
  n--;
  goto *steps[0];
done:
  sink++;
}

SEPARATE static void
may_jump (unsigned n)
{
  if (n % 10 == 9)
    longjmp (recovery, 1);
  sink++;
}

SEPARATE static void
left_by_jump (unsigned n)
{
  may_jump (n);
  if (n & 2)
    sink = 1000 / (n | 1);
}

SEPARATE static void
catches_jump (unsigned n)
{
  if (setjmp (recovery) == 0)
    left_by_jump (n);
  else
    sink--;
}

SEPARATE static void
forks (unsigned divisor)
{
  if (fork () == 0)
    {
      sink = sink % divisor;
      exit (0);
    }
  wait (NULL);
}

SEPARATE static void
leaves (unsigned n)
{
  for (;; n--)
    if (n == 0)
      exit (0);
}

int
main (void)
{
  void (*volatile const steps[]) (unsigned) = { copies, computed_goto, catches_jump };
  for (unsigned n = 0; n < 1000; n++)
    {
      branches (n, n % 50 ? 16 : 7);
      steps[n % 3](n);
    }
  forks (3);
  leaves (5);
}
