/* What a resolver calls in another unit, with a loop and value profiles of its own.  */
__attribute__ ((visibility ("hidden"))) int
probe (int (*next) (int), int limit)
{
  int found = 0;
  for (int i = 1; i <= limit; i = next (i))
    found += 12 % i == 0; /* count: 2 * 10 */
  return found;
}
