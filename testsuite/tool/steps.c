static volatile unsigned sink, divisor = 7;

__attribute__ ((noinline)) unsigned
odd_step (unsigned i)
{
  if (i % 3 == 0)
    sink = i / divisor;
  return 2;
}

__attribute__ ((noinline)) unsigned
even_step (unsigned i)
{
  sink = i % (divisor + i % 5);
  return 4;
}

__attribute__ ((noinline)) unsigned
prepare (int mode)
{
  if (mode == 'e')
    sink = 1;
  else
    sink = 2;
  return 0;
}
