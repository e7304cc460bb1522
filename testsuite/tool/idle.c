int
never_called (int value)
{
  return value > 0 ? value : 1;
}
