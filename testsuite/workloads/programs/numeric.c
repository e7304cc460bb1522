/* Loops that -O3 vectorises: products, stencils, reductions and clamps.  */
#include <stdio.h>

enum
{
  SIDE = 128,
  LENGTH = SIDE * SIDE
};

static float a[LENGTH], b[LENGTH], c[LENGTH];
static int samples[LENGTH];
static unsigned char pixels[LENGTH], overlay[LENGTH];

__attribute__ ((noinline)) void
multiply (float *restrict out, const float *x, const float *y, int side)
{
  for (int i = 0; i < side; i++)
    for (int k = 0; k < side; k++)
      for (int j = 0; j < side; j++)
        out[i * side + j] += x[i * side + k] * y[k * side + j];
}

__attribute__ ((noinline)) void
smooth (float *restrict out, const float *in, int side)
{
  for (int i = 1; i < side - 1; i++)
    for (int j = 1; j < side - 1; j++)
      {
        const float *at = &in[i * side + j];
        out[i * side + j] = (at[-side] + at[-1] + at[1] + at[side]) / 4;
      }
}

__attribute__ ((noinline)) void
scale_and_add (float *out, const float *in, float factor, int length)
{
  for (int i = 0; i < length; i++)
    out[i] = factor * out[i] + in[i];
}

__attribute__ ((noinline)) unsigned
sum_above (const int *values, int threshold, int length)
{
  unsigned sum = 0;
  for (int i = 0; i < length; i++)
    if (values[i] > threshold)
      sum += values[i];
  return sum;
}

static inline int
clamp (int value, int limit)
{
  return value > limit ? limit : value;
}

__attribute__ ((noinline)) void
blend (unsigned char *restrict out, const unsigned char *in, int length)
{
  for (int i = 0; i < length; i++)
    out[i] = clamp (out[i] / 2 + in[i], 255);
}

int
main (void)
{
  unsigned sum = 0;
  volatile int side = SIDE;
  for (int i = 0; i < LENGTH; i++)
    {
      a[i] = b[i] = i % 7 + 1;
      overlay[i] = samples[i] = i * 7919 % 1000;
    }
  for (int round = 0; round < 400; round++)
    {
      multiply (c, a, b, side);
      for (int i = 0; i < 40; i++)
        {
          smooth (b, a, side);
          scale_and_add (c, b, 0.5f, side * side);
          sum += sum_above (samples, round + i, side * side);
          blend (pixels, overlay, side * side);
        }
    }
  printf ("%u %.0f %d\n", sum, c[LENGTH / 2 + 5], pixels[77]);
}
