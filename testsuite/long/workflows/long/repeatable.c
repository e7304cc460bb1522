/* jansson seeds its hash tables from the time, and hashes addresses.  Linked with this, two builds
   count alike.  */
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#define HEAP ((char *)0x200000000000)
#define ALIGNMENT 16

static size_t used;

time_t
time (time_t *now)
{
  return now ? *now = 1 : 1;
}

/* Each block follows its size, and none is used twice.  */
static void *
allocate (size_t size)
{
  if (!used
      && mmap (HEAP, 1ul << 32, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0)
             == MAP_FAILED)
    return NULL;
  char *block = HEAP + used + ALIGNMENT;
  memcpy (block - sizeof size, &size, sizeof size);
  used += (size + 2 * ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  return block;
}

void *
malloc (size_t size)
{
  return allocate (size);
}

void *
calloc (size_t count, size_t size)
{
  return allocate (count * size);
}

void *
realloc (void *old, size_t size)
{
  size_t old_size = old ? ((size_t *)old)[-1] : 0;
  void *block = allocate (size);
  return old ? memcpy (block, old, old_size < size ? old_size : size) : block;
}

void
free (void *block)
{
  (void)block;
}
