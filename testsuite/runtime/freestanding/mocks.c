/* A program whose own versions of libc's functions must never be called by the runtime.  */
static volatile int started;

static void
refuse (void)
{
  if (started)
    __builtin_trap ();
}

#define MOCK(name)                                                                                 \
  long name (void)                                                                                 \
  {                                                                                                \
    refuse ();                                                                                     \
    return -1;                                                                                     \
  }
// clang-format off
MOCK (open) MOCK (open64) MOCK (openat) MOCK (close) MOCK (read) MOCK (write) MOCK (pwrite)
MOCK (fopen) MOCK (fcntl) MOCK (flock) MOCK (mkdir) MOCK (rename) MOCK (getenv) MOCK (getpid)
MOCK (getcwd) MOCK (mmap) MOCK (munmap) MOCK (syscall) MOCK (time) MOCK (clock_gettime)
MOCK (sigprocmask) MOCK (memcpy) MOCK (memmove) MOCK (memset) MOCK (memcmp) MOCK (strlen)
MOCK (strcmp) MOCK (qsort) MOCK (pthread_self) MOCK (pthread_mutex_lock) MOCK (pthread_key_create)
MOCK (malloc) MOCK (realloc)

__attribute__ ((constructor (101))) static void
start (void)
{
  started = 1;
}
// clang-format on

void __gcov_dump (void);
void __gcov_reset (void);

int
main (int argc, char **argv)
{
  volatile int sink = argv != 0;
  for (int i = 1; i <= 500; i++)
    sink = argc % i; /* count: 500 */
  __gcov_dump ();
  __gcov_reset ();
  return sink - 1; /* count: 1 */
}
