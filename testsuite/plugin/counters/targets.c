/* Targets of indirect calls from another unit, and a caller of that unit's static functions.  */
int
doubled (int x)
{
  return 2 * x;
}
int
negated (int x)
{
  return x ? -x : 1;
}
int
apply_elsewhere (int (*target) (int), int x)
{
  return target (x);
}
