/* Usage: relabel OBJECT.  Runs tests that each open OBJECT with binutils' libraries, and prints the
   mean microseconds that it takes after one to give the next its own counts.  */
#define PACKAGE "relabel"
#include <compactprof.h>
#include <dis-asm.h>
#include <err.h>
#include <time.h>

enum
{
  TESTS = 100
};

void __gcov_dump (void);
void __gcov_reset (void);

static void
run_test (const char *path)
{
  bfd *object = bfd_openr (path, NULL);
  if (!object || !bfd_check_format (object, bfd_object)
      || !disassembler (bfd_get_arch (object), false, bfd_get_mach (object), object))
    errx (1, "cannot read %s", path);
  bfd_close (object);
}

static double
microseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int
main (int argc, char **argv)
{
  double total = 0;
  /* The first change also creates the files, so it is not timed.  */
  for (int test = 0; test <= TESTS; test++)
    {
      char label[32];
      snprintf (label, sizeof label, "test-%d", test);
      run_test (argv[argc - 1]);
      double start = microseconds ();
#ifdef WITH_LIBGCOV
      __gcov_dump ();
      __gcov_reset ();
#else
      compactprof_label (label);
#endif
      total += test > 0 ? microseconds () - start : 0;
    }
  printf ("%f\n", total / TESTS);
}
