/* Functions whose callers keep other registers than usual across the call.  Each has a lookup, a
   value site and a first run, whose slow paths must honour that.  */
#include "../../lib/scenario.h"

#ifdef __x86_64__
#define KEEPS_ALL __attribute__ ((no_caller_saved_registers, target ("general-regs-only")))
#define KEEPS_VECTORS __attribute__ ((ms_abi))
#else
#define KEEPS_ALL
#define KEEPS_VECTORS __attribute__ ((aarch64_vector_pcs))
#endif
#if __has_attribute(preserve_none)
#define KEEPS_NONE __attribute__ ((preserve_none))
#else
#define KEEPS_NONE
#endif
#ifndef TAIL
#define TAIL
#endif

OPAQUE KEEPS_ALL static long
keeping_all (long a, long b)
{
  return a & 1 ? a % b : a / b;
}

OPAQUE KEEPS_VECTORS static double
keeping_vectors (double x, long a, long b)
{
  return a & 2 ? x + a % b : x - 1;
}

/* An interpreter whose state is in more registers than the usual convention has for arguments.  */
#define STATE const char *code, long a, long b, long c, long d, long e, long f, long g, long h
typedef KEEPS_NONE long step (STATE);
static step add, divide, rotate, stop;
static step *const steps[] = { add, divide, rotate, stop };
#define NEXT(...) TAIL return steps[*code - '0'](code + 1, __VA_ARGS__)

KEEPS_NONE static long
add (STATE)
{
  NEXT (a + b, b + c, c + d, d + e, e + f, f + g, g + h, h + 1);
}

KEEPS_NONE static long
divide (STATE)
{
  NEXT (a > 100 ? a % h : a, keeping_all (b, h), c, d, e, f, g, h);
}

KEEPS_NONE static long
rotate (STATE)
{
  NEXT (b, c, d, e, f, g, a, h);
}

KEEPS_NONE static long
stop (STATE)
{
  return *code + a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + 17 * h;
}

int
main (void)
{
  double x = 1, y = 2;
  long sum = 0, other = 3;
  for (long i = 1; i < 20; i++)
    {
      sum += add ("0120012021023", i, 2, 3, 4, 5, 6, 7, 8);
      other += keeping_all (sum, i) + (sum ^ other) % 7;
      y += keeping_vectors (x += 0.5, other, i) + x;
    }
  __builtin_printf ("%ld %ld %.1f %.1f\n", sum, other, x, y);
}
