/* Usage: zstd-round-trip FILE WORKERS.  Compress and expand FILE at several levels.  */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum
{
  CAPACITY = 32 << 20,
  JOB_BYTES = 1 << 20
};

static char original[CAPACITY], packed[CAPACITY], expanded[CAPACITY];

static size_t
checked (size_t result)
{
  if (ZSTD_isError (result))
    errx (1, "%s", ZSTD_getErrorName (result));
  return result;
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    errx (2, "usage: zstd-round-trip FILE WORKERS");
  FILE *input = fopen (argv[1], "rb");
  if (!input)
    {
      perror (argv[1]);
      return 1;
    }
  size_t size = fread (original, 1, CAPACITY, input);
  fclose (input);

  ZSTD_CCtx *context = ZSTD_createCCtx ();
  checked (ZSTD_CCtx_setParameter (context, ZSTD_c_nbWorkers, atoi (argv[2])));
  checked (ZSTD_CCtx_setParameter (context, ZSTD_c_jobSize, JOB_BYTES));
  for (int level = 1; level <= 9; level += 2)
    {
      checked (ZSTD_CCtx_setParameter (context, ZSTD_c_compressionLevel, level));
      size_t length = checked (ZSTD_compress2 (context, packed, CAPACITY, original, size));
      if (checked (ZSTD_decompress (expanded, CAPACITY, packed, length)) != size
          || memcmp (original, expanded, size) != 0)
        errx (1, "level %d changed the data", level);
      printf ("%d %zu\n", level, length);
    }
  ZSTD_freeCCtx (context);
}
