/* Nothing in this unit speaks of signals, so its loop counts in registers.  */
int
sum (const int *numbers, long count)
{
  int total = 0;
  for (long i = 0; i < count; i++)
    total += numbers[i]; /* body */
  return total;
}
