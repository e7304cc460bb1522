/* GNU C's unusual functions and jumps, and unusual targets of indirect calls.  */
#include "../../lib/scenario.h"
#include <stdarg.h>

typedef int operation (int);
static volatile int sink;
static void *jump_buffer[5];

#define TARGET(name, ...)                                                                          \
  __attribute__ ((__VA_ARGS__)) int name (int x) { return x > 4 ? x : sink; }
TARGET (cold_one, cold)
TARGET (hot_one, hot)
TARGET (aligned_one, aligned (256))
TARGET (weak_one, weak)
TARGET (placed_one, section ("elsewhere"))
TARGET (small_one, optimize ("Os"))
TARGET (unoptimised_one, optimize ("O0"))
TARGET (patchable_one, patchable_function_entry (5, 2))
TARGET (uncounted_one, no_profile_instrument_function)
TARGET (const_one, const)
operation aliased_one __attribute__ ((alias ("hot_one")));

/* Identical bodies, which a plain build folds into one.  */
static int
twin (int x)
{
  return x & 1 ? 7 : x;
}
static int
other_twin (int x)
{
  return x & 1 ? 7 : x;
}

static operation *const volatile targets[]
    = { cold_one,        hot_one,       aligned_one,   weak_one,  placed_one,  small_one,
        unoptimised_one, patchable_one, uncounted_one, const_one, aliased_one, twin,
        other_twin };

OPAQUE static int
variadic (int count, ...)
{
  va_list numbers;
  double sum = 0;
  va_start (numbers, count);
  while (count-- > 0)
    sum += va_arg (numbers, double);
  va_end (numbers);
  return sum;
}

OPAQUE static int
nested (int limit)
{
  __label__ enough;
  int total = 0;
  __attribute__ ((noinline)) void add (int x)
  {
    if ((total += x) > 20)
      goto enough;
  }
  for (int i = 0; i < limit; i++)
    add (i);
  return 0;
enough:
  return total;
}

OPAQUE static void
jump_if (int wanted)
{
  if (wanted)
    __builtin_longjmp (jump_buffer, 1);
}

OPAQUE static void
builtin_jumps (int i)
{
  if (!__builtin_setjmp (jump_buffer))
    {
      jump_if (i % 3);
      sink++;
    }
}

static void
release (int *held)
{
  sink = *held;
}

OPAQUE static int
scoped (int size)
{
  for (int i = 0; i < 3; i++)
    {
      int held __attribute__ ((cleanup (release))) = i;
      volatile char array[size + 1];
      array[size] = i;
      __asm__ goto ("" : : : : never);
      if (array[size] == size)
        break;
    }
  return 0;
never:
  return 1;
}

OPAQUE static int
interpret (const unsigned char *code)
{
  /* cppcheck-suppress syntaxError */
  void *const volatile steps[] = { &&stop, &&add, &&call };
  int total = 0;
  goto *steps[*code++];
add:
  total += 2;
  goto *steps[*code++];
call:
  total += variadic (2, 1.0, 2.0);
  goto *steps[*code++];
stop:
  return total;
}

OPAQUE static void
other_widths (unsigned char small, long long wide, unsigned long long huge)
{
  sink = 200 % small + 1000 / wide + -1ULL % huge + ((unsigned __int128)huge << 9) / small;
}

int
main (void)
{
  for (int i = 0; i < 91; i++)
    {
      sink = targets[i % LENGTH (targets)](i);
      sink = nested (i % 10) + scoped (i % 4)
             + interpret ((const unsigned char *)"\1\2\1\1\2" + i % 5);
      builtin_jumps (i);
      other_widths (1 + i % 5, i % 2 ? -1 : -(1LL << 62),
                    i % 3   ? 1ULL << 63
                    : i % 2 ? -1ULL
                            : 1ULL << 32);
    }
}
