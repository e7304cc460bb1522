/* Usage: disassemble OBJECT WAVES THREADS.  Each wave has THREADS threads alive at once,
   and each of them opens OBJECT with binutils' libraries and disassembles its start.  */
#define PACKAGE "disassemble"
#include <dis-asm.h>
#include <err.h>
#include <pthread.h>
#include <stdlib.h>

enum
{
  BYTES = 256,
  MAX_THREADS = 1000
};

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t all_done;

static int
discard (void *stream, const char *format, ...)
{
  return 0;
}

static int
discard_styled (void *stream, enum disassembler_style style, const char *format, ...)
{
  return 0;
}

static void
disassemble (const char *path)
{
  bfd *object = bfd_openr (path, NULL);
  if (!object || !bfd_check_format (object, bfd_object))
    errx (1, "%s is not an object file", path);
  asection *text = bfd_get_section_by_name (object, ".text");
  disassemble_info info;
  init_disassemble_info (&info, NULL, discard, discard_styled);
  info.arch = bfd_get_arch (object);
  info.mach = bfd_get_mach (object);
  info.buffer_length = bfd_section_size (text);
  if (!bfd_malloc_and_get_section (object, text, &info.buffer))
    errx (1, "cannot read the code of %s", path);
  disassemble_init_for_target (&info);
  disassembler_ftype decode = disassembler (info.arch, false, info.mach, object);
  for (int at = 0, length = 1; at < BYTES && length > 0; at += length)
    length = decode (at, &info);
  free (info.buffer);
  bfd_close (object);
}

static void *
work (void *path)
{
  pthread_mutex_lock (&library_lock);
  disassemble (path);
  pthread_mutex_unlock (&library_lock);
  pthread_barrier_wait (&all_done);
  return NULL;
}

int
main (int argc, char **argv)
{
  if (argc != 4 || atoi (argv[3]) > MAX_THREADS)
    errx (2, "usage: disassemble OBJECT WAVES THREADS");
  int count = atoi (argv[3]);
  pthread_t threads[MAX_THREADS];
  bfd_init ();
  pthread_barrier_init (&all_done, NULL, count);
  for (int waves = atoi (argv[2]); waves > 0; waves--)
    {
      for (int i = 0; i < count; i++)
        if (pthread_create (&threads[i], NULL, work, argv[1]) != 0)
          errx (1, "cannot create thread %d", i);
      for (int i = 0; i < count; i++)
        pthread_join (threads[i], NULL);
    }
}
