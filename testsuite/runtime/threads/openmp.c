/* Loops that GCC moves into functions of their own, for a pool of threads that never ends.  */
static int numbers[10000];

int
main (void)
{
  long sum = 0;
#pragma omp parallel for num_threads(3) reduction(+ : sum)
  for (int i = 0; i < 10000; i++)
    if (i % 3)
      sum += numbers[i]++;
#pragma omp simd
  for (int i = 0; i < 10000; i++)
    numbers[i] *= 2;
  return sum;
}
