// C++ coroutines that two threads resume by turns.
#include "../../lib/scenario.h"
#include <coroutine>

struct task
{
  struct promise_type
  {
    task get_return_object ()
    {
      return { std::coroutine_handle<promise_type>::from_promise (*this) };
    }
    std::suspend_always initial_suspend () { return {}; }
    std::suspend_always final_suspend () noexcept { return {}; }
    void return_void () {}
    void unhandled_exception () {}
  };
  std::coroutine_handle<> handle;
};

STEP (step)

static task tasks[2];
static pthread_barrier_t round_over;

static task
live ()
{
  for (int round = 0; round < 50; round++)
    {
      for (int i = 0; i < 5000; i++)
        step ();
      co_await std::suspend_always ();
    }
}

static void *
host (void *number)
{
  for (int round = 0; round <= 50; round++)
    {
      tasks[((long)number + round) % 2].handle.resume ();
      pthread_barrier_wait (&round_over);
    }
  return nullptr;
}

int
main ()
{
  for (task &each : tasks)
    each = live ();
  pthread_barrier_init (&round_over, nullptr, 2);
  run_threads (host, 2);
}
