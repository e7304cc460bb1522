// With -fnon-call-exceptions, a load in a loop throws by way of a signal handler.
#include "../../lib/scenario.h"
#include <signal.h>

struct node
{
  node *next;
  int value;
};

static volatile int sink;

UNCOUNTED static void
throw_number (int number)
{
  throw number;
}

static inline int
value_of (const node *some)
{
  return some->value;
}

OPAQUE static void
walk (const node *list)
{
  int sum = 0;
  try
    {
      for (;; list = list->next)
        sum += value_of (list) & 1 ? 3 : 5;
    }
  catch (int)
    {
      sink = sum;
    }
}

OPAQUE static void
walk_unguarded (const node *list)
{
  for (; list->value >= 0; list = list->next)
    ;
}

int
main ()
{
  static node list[100];
  for (int i = 0; i < 100; i++)
    list[i] = { i < 99 ? &list[i + 1] : nullptr, i };
  struct sigaction action = {};
  action.sa_handler = throw_number;
  action.sa_flags = SA_NODEFER;
  sigaction (SIGSEGV, &action, nullptr);
  for (int i = 0; i < 10; i++)
    try
      {
        walk (list + i);
        walk_unguarded (list + i);
      }
    catch (int)
      {
        sink = 0;
      }
}
