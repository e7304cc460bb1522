/* Does what each line of its input says, and answers when it has.
     work N     calls step N times
     thread N   the same, in a thread that stays
     child N    the same, in a child that is then killed
     wide       calls many more functions
     dump, reset, exit, exec, daemon, crash, overflow, throw, raise SIGNAL  */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
{
#endif
  void __gcov_dump (void);
  void __gcov_reset (void);
  void step (unsigned divisor);
  void wide (void) __attribute__ ((weak));
#ifdef __cplusplus
}
#endif

static volatile unsigned sink = 1000;
static sem_t worked;

void
step (unsigned divisor)
{
  sink = sink / divisor;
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
        if (fork () == 0)
          {
            work (number);
            raise (SIGKILL);
          }
        if (wait (&status) < 0 || !WIFSIGNALED (status) || WTERMSIG (status) != SIGKILL)
          return 1;
      }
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
