// Virtual calls, thunks, lambdas, exceptions, templates and static objects.
#include "shapes.h"

static volatile int sink;

struct guard
{
  guard () { sink = sink + 1; }
  ~guard () { sink = sink - 1; }
};

static guard at_startup;

static int
guarded (int i)
{
  guard outer;
  static guard once;
  try
    {
      guard inner;
      return checked (i);
    }
  catch (int)
    {
      if (i % 2)
        throw;
    }
  return -1;
}

__attribute__ ((noipa)) static void
use (const named &object, int (named::*method) () const, int (*callback) (int))
{
  sink = object.name_length () + (object.*method) () + callback (sink);
}

int
main ()
{
  for (int i = 0; i < 100; i++)
    {
      shape *some = make_shape (i);
      sink = some->area (1 + i % 4) + clamped (i, 50) + clamped<double> (i, 9.5);
      delete some;
      use (square (), &named::name_length, [] (int x) { return x & 3; });
      use (covariant (), &named::name_length, [] (int x) noexcept { return x > 3 ? 1 : 0; });
      try
        {
          sink = guarded (i);
        }
      catch (...)
        {
          sink = 0;
        }
    }
}
