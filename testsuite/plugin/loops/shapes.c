/* Loops without calls, whose counts can stay in registers until they end.  */
#include "../../lib/scenario.h"

enum
{
  SIZE = 67
};

static float a[SIZE][SIZE], b[SIZE][SIZE], c[SIZE][SIZE];
static int numbers[SIZE * SIZE];
static volatile long sink;

OPAQUE static void
vectorisable (float *restrict out, const float *restrict in, int count)
{
  for (int i = 0; i < count; i++)
    out[i] += 2 * in[i];
}

OPAQUE static long
conditional_sum (int count)
{
  long sum = 0;
  for (int i = 0; i < count; i++)
    if (numbers[i] & 1)
      sum += numbers[i];
    else if (numbers[i] > 50)
      sum--;
  return sum;
}

OPAQUE static void
nested (int count)
{
  for (int i = 0; i < count; i++)
    for (int j = 0; j <= i; j++)
      for (int k = j; k < count; k++)
        c[i][j] += a[i][k] * b[k][j];
}

OPAQUE static int
leaves_early (int wanted)
{
  for (int i = 0; i < SIZE; i++)
    {
      for (int j = 0; j < SIZE; j++)
        {
          int number = numbers[i * SIZE + j];
          if (number == wanted && i > 1)
            return i;
          if (number == wanted + 1)
            goto next_row;
          if (number == 3 * wanted)
            goto give_up;
          if (number % 19 == 0)
            break;
        }
      sink++;
    next_row:;
    }
  return -1;
give_up:
  return -2;
}

/* A cycle with two entries, which is no loop to GCC, inside one that is.  */
OPAQUE static int
irreducible (int x)
{
  for (int i = 0; i < 5; i++)
    {
      if ((x + i) & 1)
        goto second;
    first:
      x += 3;
    second:
      x += 5;
      if (x % 7)
        goto first;
    }
  return x;
}

OPAQUE static void
becomes_memset (int *out, int count)
{
  for (int i = 0; i < count; i++)
    out[i] = 0;
}

OPAQUE static int
becomes_popcount (unsigned bits)
{
  int count = 0;
  for (; bits; bits &= bits - 1)
    count++;
  return count;
}

OPAQUE static void
is_dead (int count)
{
  for (unsigned char i = 250; i != count; i++)
    for (int j = 0; j < 4; j++)
      ;
}

static int
inlined_late (int x)
{
  int steps = 0;
  for (; x > 1; steps++)
    x = x & 1 ? 3 * x + 1 : x >> 1;
  return steps;
}

OPAQUE static void
calls_now_and_then (int count)
{
  for (int i = 0; i < count; i++)
    {
      int steps = inlined_late (i);
      if (steps % 11 == 10)
        sink = getpid ();
      switch (steps % 5)
        {
        case 0:
          continue;
        case 1:
          numbers[i] += 2;
          break;
        case 3:
          sink = numbers[i] % (1u + (i & 7));
          break;
        }
    }
}

OPAQUE static int
three_deep (int *restrict out, const int *in, int side, int last)
{
  int large = 0;
  for (int i = 0; i < side; i++)
    for (int k = 0; k < side; k++)
      for (int j = 0; j < side; j++)
        out[i * side + j] ^= in[i * side + k] & in[k * side + j];
  for (int i = 0; i < side; i++)
    for (int k = i; k < last; k++)
      for (int j = k; j < side; j++)
        large += in[j * side + i] > 50 ? 3 : in[k] & 1;
  return large;
}

OPAQUE static void
ends_in_exit (int count)
{
  for (int i = 0;; i++)
    if (numbers[i]++ == -1 || i == count)
      exit (0);
}

int
main (void)
{
  for (size_t i = 0; i < LENGTH (numbers); i++)
    numbers[i] = i * 7919 % 101;
  for (int count = 0; count < SIZE; count += 1 + count / 8)
    {
      vectorisable (a[count], b[count], count);
      nested (count);
      becomes_memset (numbers + 4000, count);
      is_dead (count);
      sink = three_deep (numbers + 2000, numbers, count % 23, count % 7);
      calls_now_and_then (count);
      sink = conditional_sum (count * count) + leaves_early (count) + irreducible (count)
             + becomes_popcount (count * 77);
    }
  ends_in_exit (1000);
}
