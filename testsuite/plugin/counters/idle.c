/* A unit that never runs.  */
unsigned
idle (unsigned (*target) (unsigned), unsigned x)
{
  return x > 3 ? target (x) : 9 % x;
}
