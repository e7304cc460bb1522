/* What things cost.  */
#include "prices.h"
#include <string.h>

const int prices[] = { 30, 40, 15 };

int
fruit_number (const char *name)
{
  static const char *const names[] = { "apple", "pear", "plum" };
  for (int i = 0; i < 3; i++)
    if (strcmp (name, names[i]) == 0)
      return i;
  return -1;
}

int
discount (int fruit, int count)
{
  int percent = 0;
  if (count >= BULK)
    {
      percent = 5;
      percent += count / BULK;
    }
  switch (fruit)
    {
    case 1:
      percent += 2;
      break;
    case 7:
      percent = 100;
      break;
    }
  if (fruit == 2 /* Plums spoil.  */
      && count > 2)
    percent += 20;
  return at_least (percent, 1);
}
