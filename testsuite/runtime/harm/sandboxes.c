/* Code that counts under a seccomp filter which kills for any call that it does not list.  */
#include "../../lib/scenario.h"
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#define ALLOW(name)                                                                                \
  BPF_JUMP (BPF_JMP | BPF_JEQ, SYS_##name, 0, 1), BPF_STMT (BPF_RET, SECCOMP_RET_ALLOW)
#define FILTER(name, ...)                                                                          \
  static struct sock_filter name##_rules[]                                                         \
      = { BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0), __VA_ARGS__,                                     \
          BPF_STMT (BPF_RET, SECCOMP_RET_KILL_PROCESS) };                                          \
  static struct sock_fprog name = { LENGTH (name##_rules), name##_rules }

FILTER (only_ending, ALLOW (exit_group));
FILTER (only_aborting, ALLOW (rt_sigprocmask), ALLOW (gettid), ALLOW (getpid), ALLOW (tgkill));
FILTER (only_threads, ALLOW (mmap), ALLOW (munmap), ALLOW (mprotect), ALLOW (madvise),
        ALLOW (futex), ALLOW (clone), ALLOW (clone3), ALLOW (rt_sigprocmask), ALLOW (rt_sigaction),
        ALLOW (rseq), ALLOW (set_robust_list), ALLOW (brk), ALLOW (getrandom), ALLOW (exit));
FILTER (as_libgcov, ALLOW (openat), ALLOW (fcntl), ALLOW (lseek), ALLOW (read), ALLOW (write),
        ALLOW (close), ALLOW (getpid), ALLOW (newfstatat), ALLOW (brk), ALLOW (getrandom),
        ALLOW (mmap), ALLOW (exit_group));

/* In a library.  It enters 300 functions, the last of which is called step.  */
void work (void);

static void
confine (const struct sock_fprog *filter)
{
  REQUIRE (prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter) == 0);
}

static void
ends_at_once (void)
{
  confine (&only_ending);
  repeat (work, 40);
  _exit (0);
}

static void
by_system_call (void)
{
  REQUIRE (syscall (SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &only_ending) == 0);
  repeat (work, 40);
  _exit (0);
}

static void
in_strict_mode (void)
{
  REQUIRE (prctl (PR_SET_SECCOMP, SECCOMP_MODE_STRICT) == 0);
  repeat (work, 40);
  syscall (SYS_exit, 0);
}

static void
aborts (void)
{
  confine (&only_aborting);
  repeat (work, 40);
  abort ();
}

static void
in_child (void)
{
  repeat (work, 15);
  pid_t child = fork ();
  if (child == 0)
    {
      confine (&only_ending);
      repeat (work, 25);
      _exit (0);
    }
  REQUIRE (status_of (child) == 0);
}

static void
exits (void)
{
  confine (&as_libgcov);
  repeat (work, 40);
}

static void
dumps (void)
{
  confine (&as_libgcov);
  repeat (work, 7);
  __gcov_reset ();
  repeat (work, 40);
  __gcov_dump ();
  _exit (0);
}

static pthread_barrier_t all_alive;

static void *
work_once (void *unused)
{
  work ();
  pthread_barrier_wait (&all_alive);
  return unused;
}

static void *
start_workers (void *unused)
{
  confine (&only_threads);
  run_threads (work_once, 40);
  return unused;
}

static void
in_threads (void)
{
  pthread_barrier_init (&all_alive, NULL, 40);
  run_threads (start_workers, 1);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2 && prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  VARIANT (ends_at_once);
  VARIANT (by_system_call);
  VARIANT (in_strict_mode);
  VARIANT (aborts);
  VARIANT (in_child);
  VARIANT (exits);
  VARIANT (dumps);
  VARIANT (in_threads);
  return 2;
}
