/* A library.  NAME tells several builds' functions apart.  */
#include "../../lib/scenario.h"

#define JOIN(a, b) a##b
#define NAMED(a, b) JOIN (a, b)

static void (*callback) (void);

OPAQUE static void
NAMED (NAME, _step) (void)
{
  __asm__ volatile ("");
}
OPAQUE static void
NAMED (NAME, _callee) (void)
{
  __asm__ volatile ("");
}
__attribute__ ((constructor (101))) static void
NAMED (NAME, _load) (void)
{
  __asm__ volatile ("");
}

__attribute__ ((destructor (101))) static void
NAMED (NAME, _unload) (void)
{
  if (callback)
    repeat (callback, 6);
}

static void
call_at_unload (void (*function) (void))
{
  callback = function;
}
static void
call_now (void (*function) (void))
{
  function ();
}
static void
dump (void)
{
  __gcov_dump ();
}
static void
reset (void)
{
  __gcov_reset ();
}
static void
end (void)
{
  _exit (0);
}

#include "library.h"
const struct library NAME
    = { NAMED (NAME, _step), NAMED (NAME, _callee), call_at_unload, call_now, dump, reset, end };
