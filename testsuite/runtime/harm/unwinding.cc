/* Unwinding that starts at any instruction of instrumented code or of the runtime.  */
#include "../../lib/scenario.h"
#include <signal.h>
#include <sys/time.h>
#include <unwind.h>

static volatile unsigned long sink = 1000003, samples, cut_short, destroyed, started;
static void (*outermost) ();

OPAQUE static void
work (unsigned long i)
{
  sink = sink % (i * 7919 % 5000 + 1) + 1000003;
}
static void (*volatile through_pointer) (unsigned long) = work;

UNCOUNTED static _Unwind_Reason_Code
note_frame (_Unwind_Context *frame, void *arrived)
{
  if (_Unwind_GetRegionStart (frame) == reinterpret_cast<_Unwind_Ptr> (outermost))
    *static_cast<bool *> (arrived) = true;
  return _URC_NO_REASON;
}

UNCOUNTED static void
sample (int)
{
  bool arrived = false;
  _Unwind_Backtrace (note_frame, &arrived);
  cut_short += !arrived;
  samples++;
}

/* The first use of the unwinder sets it up, which a handler may not do.  */
UNCOUNTED static void
sample_on (int number, void (*caller) ())
{
  outermost = caller;
  sample (0);
  samples = cut_short = 0;
  signal (number, sample);
}

UNCOUNTED static void
on_a_timer ()
{
  sample_on (SIGALRM, on_a_timer);
  itimerval often = { { 0, 1000 }, { 0, 1000 } }, never = {};
  setitimer (ITIMER_REAL, &often, NULL);
  for (unsigned long i = 0; samples < 100; i++)
    through_pointer (i);
  setitimer (ITIMER_REAL, &never, NULL);
  REQUIRE (cut_short == 0);
}

#ifdef __x86_64__
OPAQUE static void
few_values ()
{
  for (unsigned long i = 0; i < 6; i++)
    through_pointer (i);
}

UNCOUNTED static void
at_every_instruction ()
{
  const unsigned long trap_flag = 0x100;
  sample_on (SIGTRAP, at_every_instruction);
  __builtin_ia32_writeeflags_u64 (__builtin_ia32_readeflags_u64 () | trap_flag);
  few_values ();
  __builtin_ia32_writeeflags_u64 (__builtin_ia32_readeflags_u64 () & ~trap_flag);
  REQUIRE (samples > 500 && cut_short == 0);
}
#endif

struct guard
{
  ~guard () { destroyed++; }
};

OPAQUE static void
spin ()
{
  started = true;
  for (unsigned long i = 0;; i++)
    work (i);
}
static void (*volatile may_throw) () = spin;

static void *
await_cancellation (void *)
{
  guard local;
  pthread_setcanceltype (PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
  may_throw ();
  return NULL;
}

static void
by_cancellation ()
{
  for (int i = 0; i < 20; i++)
    {
      started = false;
      pthread_t thread = start_thread (await_cancellation, NULL);
      do
        usleep (2000);
      while (!started);
      pthread_cancel (thread);
      pthread_join (thread, NULL);
    }
  REQUIRE (destroyed == 20);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (on_a_timer);
  VARIANT (by_cancellation);
#ifdef __x86_64__
  VARIANT (at_every_instruction);
#endif
  return 2;
}
