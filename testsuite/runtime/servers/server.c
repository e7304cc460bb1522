/* Workers that never stop.  Usage: server ENDING MICROSECONDS

   Once all have served a request, and MICROSECONDS later, the server
     exit      exits
     dump      dumps its counts and is killed
     reset     resets them, and exits
     kill      is killed
     flushing  is killed, while one thread flushes over and over, by failing to exec
     forking   is killed with all its workers, which are processes that keep replacing themselves
   Each worker counts its finished requests in the file "served", which outlives any kill.  */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  WORKERS = 3,
  REQUESTS_PER_CHILD = 8000
};

void __gcov_dump (void);
void __gcov_reset (void);
unsigned handle_request (unsigned long request);

static volatile unsigned long *served;

static void
serve (long worker)
{
  handle_request (served[worker] * WORKERS + worker);
  served[worker]++;
}

static void *
serve_forever (void *worker)
{
  for (;;)
    serve ((long)worker);
}

static void
serve_in_children (long worker)
{
  for (;;)
    {
      if (fork () == 0)
        {
          for (int i = 0; i < REQUESTS_PER_CHILD; i++)
            serve (worker);
          exit (0);
        }
      wait (NULL);
    }
}

static void *
flush_forever (void *unused)
{
  for (;;)
    execl ("/nonexistent", "server", NULL);
  return unused;
}

int
main (int argc, char **argv)
{
  size_t size = WORKERS * sizeof *served;
  int file = open ("served", O_RDWR | O_CREAT | O_TRUNC, 0666);
  if (argc != 3 || ftruncate (file, size) != 0 || setpgid (0, 0) != 0)
    exit (2);
  served = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close (file);
  const char *ending = argv[1];

  pthread_t thread;
  for (long worker = 0; worker < WORKERS; worker++)
    if (strcmp (ending, "forking") != 0)
      pthread_create (&thread, NULL, serve_forever, (void *)worker);
    else if (fork () == 0)
      serve_in_children (worker);
  for (long worker = 0; worker < WORKERS; worker++)
    while (served[worker] == 0)
      usleep (100);
  if (strcmp (ending, "flushing") == 0)
    pthread_create (&thread, NULL, flush_forever, NULL);
  usleep (atoi (argv[2]));

  if (strcmp (ending, "reset") == 0)
    {
      __gcov_reset ();
      usleep (atoi (argv[2]));
      return 0;
    }
  if (strcmp (ending, "exit") == 0)
    return 0;
  if (strcmp (ending, "dump") == 0)
    __gcov_dump ();
  kill (0, SIGKILL);
}
