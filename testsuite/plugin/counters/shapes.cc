#include "shapes.h"

namespace
{
struct line : shape
{
  int area (int scale) const override { return clamped (scale, 2); }
};
}

shape *
make_shape (int i)
{
  if (i % 3)
    return new square;
  return new line;
}

int
checked (int i)
{
  if (i % 5 == 0)
    throw i;
  if (i % 7 == 0)
    throw 1.0;
  return clamped (i, 10);
}
