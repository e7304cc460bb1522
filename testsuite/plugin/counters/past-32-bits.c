/* More iterations than 32 bits can count.  */
__attribute__ ((noipa)) static unsigned long
sum_below (unsigned long limit)
{
  unsigned long sum = 0;
  for (unsigned long i = 0; i < limit; i++)
    sum += 3; /* count: 4294967296 + 5 */
  return sum;
}

int
main (void)
{
  return sum_below ((1UL << 32) + 5) == 0;
}
