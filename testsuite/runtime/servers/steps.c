/* Does what each line of its input says, and answers when it has.
     work N        calls step N times
     thread N      the same, in a thread that stays
     child N       the same, in a child that is then killed
     tidy-child N  the same, in a child that exits
     swarm N       starts N children, eight at a time, that call step once and are killed
     brood N       the same, but each calls step 10 times and ends in one of four ways
     race N        fails to exec N times, while new threads call step 1000 times each
     wide          calls many more functions
     memory N      limits the address space to N bytes, or with -1 to none
     chroot, user N, and hidden-chroot, hidden-user N and hidden-exit, which the plugin cannot see
     dump, reset, gcov-exit, exit, exec, fail-exec, daemon, crash, overflow, throw, raise SIGNAL
   A file "truth" of 8 bytes, if there is one, counts the calls of step by all processes.  */
#include "../../lib/scenario.h"
#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/resource.h>

#ifdef __cplusplus
extern "C"
{
#endif
  void __gcov_exit (void);
  int hidden_chroot (const char *);
  int hidden_setuid (uid_t);
  void hidden_exit (int);
  void step (unsigned divisor);
  void wide (void) __attribute__ ((weak));
#ifdef __cplusplus
}
#endif

static volatile unsigned sink = 1000;
static sem_t worked;
static long *truth;

void
step (unsigned divisor)
{
  sink = sink / divisor;
  if (truth)
    __atomic_fetch_add (truth, 1, __ATOMIC_RELAXED);
}

static void
work (long times)
{
  void (*volatile call) (unsigned) = step;
  while (times-- > 0)
    call (7);
}

static void *
work_and_stay (void *times)
{
  work ((long)times);
  sem_post (&worked);
  for (;;)
    pause ();
}

static void *
work_and_end (void *times)
{
  work ((long)times);
  return NULL;
}

static void
start_child (long times, int is_killed)
{
  if (fork () != 0)
    return;
  work (times);
  if (is_killed)
    raise (SIGKILL);
  exit (0);
}

static void
fail_to_exec (void)
{
  execl ("/nonexistent", "nonexistent", NULL);
}

static void
live_and_end_somehow (long number)
{
  work (4);
  if (number & 4)
    fail_to_exec ();
  if (number & 8)
    pthread_join (start_thread (work_and_end, (void *)6), NULL);
  else
    work (6);
  if ((number & 3) == 0)
    execl ("/bin/true", "true", NULL);
  if ((number & 3) == 1)
    _exit (0);
  if ((number & 19) == 18)
    raise (SIGKILL);
  exit (0);
}

static void
swarm (long children, int are_killed)
{
  for (long i = 0; i < children + 8; i++)
    {
      if (i >= 8)
        wait (NULL);
      if (i >= children || fork () != 0)
        continue;
      if (!are_killed)
        live_and_end_somehow (i);
      work (1);
      raise (SIGKILL);
    }
}

static void
race (long times)
{
  while (times-- > 0)
    {
      pthread_t thread = start_thread (work_and_end, (void *)1000);
      fail_to_exec ();
      pthread_join (thread, NULL);
    }
}

static void
overflow (volatile char *outer)
{
  volatile char frame[4096];
  frame[0] = *outer;
  if (sink != 12345)
    overflow (frame);
  sink = frame[0];
}

int
main (void)
{
  char line[80], verb[80];
  pthread_t thread;
  sem_init (&worked, 0, 0);
  int truth_file = open ("truth", O_RDWR);
  REQUIRE (truth_file >= 0 || errno == ENOENT);
  if (truth_file >= 0)
    truth = (long *)mmap (NULL, sizeof *truth, PROT_READ | PROT_WRITE, MAP_SHARED, truth_file, 0);
  REQUIRE (truth != MAP_FAILED);
  while (fgets (line, sizeof line, stdin))
    {
      long number = 0;
      sscanf (line, "%79s %ld", verb, &number);
#define ON(name) if (strcmp (verb, name) == 0)
      ON ("work") work (number);
      ON ("thread")
      {
        pthread_create (&thread, NULL, work_and_stay, (void *)number);
        sem_wait (&worked);
      }
      ON ("child")
      {
        int status;
        start_child (number, 1);
        if (wait (&status) < 0 || !WIFSIGNALED (status) || WTERMSIG (status) != SIGKILL)
          return 1;
      }
      ON ("tidy-child")
      {
        start_child (number, 0);
        wait (NULL);
      }
      ON ("swarm") swarm (number, 1);
      ON ("brood") swarm (number, 0);
      ON ("race") race (number);
      ON ("memory")
      {
        const struct rlimit limit = { (rlim_t)number, RLIM_INFINITY };
        REQUIRE (setrlimit (RLIMIT_AS, &limit) == 0);
      }
      ON ("chroot") REQUIRE (chroot ("jail") == 0);
      ON ("user") REQUIRE (setuid (number) == 0);
      ON ("hidden-chroot") REQUIRE (hidden_chroot ("jail") == 0);
      ON ("hidden-user") REQUIRE (hidden_setuid (number) == 0);
      ON ("hidden-exit") hidden_exit (0);
      ON ("gcov-exit") __gcov_exit ();
      ON ("fail-exec") fail_to_exec ();
      ON ("wide") wide ();
      ON ("dump") __gcov_dump ();
      ON ("reset") __gcov_reset ();
      ON ("exit") return 0;
      ON ("exec") execl ("/bin/sh", "sh", "-c", "kill -9 $$", NULL);
      ON ("daemon") sink += daemon (1, 1);
      ON ("crash") * (volatile int *)number = 0;
      ON ("overflow") overflow (line);
      ON ("raise") raise (number);
#ifdef __cplusplus
      ON ("throw") throw number;
#endif
      puts ("done");
      fflush (stdout);
    }
}
