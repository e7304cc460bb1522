/* The names of a profile's directories and neighbours.  SPDX-License-Identifier: MIT-0  */
#include "file.h"
#include <linux/limits.h>

#define MOST_LINKS 40

static const char *
numbered_path (struct cp_pool *pool, const char *path, const char *suffix, uint64_t number,
               unsigned base, size_t least_digits)
{
  char digits[21], *end = digits + sizeof digits - 1, *first = end;
  for (*end = '\0'; number || (size_t)(end - first) < least_digits; number /= base)
    *--first = "0123456789abcdef"[number % base];
  struct cp_writer name = { .pool = pool };
  cp_write_bytes (&name, path, __builtin_strlen (path));
  cp_write_bytes (&name, suffix, __builtin_strlen (suffix));
  cp_write_bytes (&name, first, end - first + 1);
  return pool->failed ? NULL : (const char *)name.data;
}

const char *
cp_live_path (struct cp_pool *pool, const char *path, uint64_t live_id)
{
  return numbered_path (pool, path, CP_LIVE_SUFFIX, live_id, 16, 16);
}

const char *
cp_user_path (struct cp_pool *pool, const char *path, const char *suffix)
{
  return numbered_path (pool, path, suffix, CP_SYSCALL (geteuid), 10, 1);
}

long
cp_make_parents (struct cp_pool *pool, const char *path)
{
  size_t size = __builtin_strlen (path);
  char *prefix = cp_pool_allocate (pool, size + 1);
  if (!prefix)
    return -ENOMEM;
  /* A directory that exists can give any error, so only the one that stops the next counts.  */
  long result = 0;
  for (size_t i = 0; i < size; prefix[i] = path[i], i++)
    if (i > 0 && path[i] == '/')
      {
        long made = CP_SYSCALL (mkdirat, AT_FDCWD, prefix, 0777);
        if (made != -ENOENT || !result)
          result = made == -EEXIST ? 0 : made;
      }
  return result;
}

const char *
cp_final_path (struct cp_pool *pool, const char *path)
{
  for (int links = 0; links < MOST_LINKS; links++)
    {
      size_t directory = __builtin_strlen (path);
      while (directory > 0 && path[directory - 1] != '/')
        directory--;
      char *target = cp_pool_allocate (pool, directory + PATH_MAX + 1);
      if (!target)
        break;
      long result = CP_SYSCALL (readlinkat, AT_FDCWD, path, target + directory, PATH_MAX);
      if (result < 0)
        return result == -EINVAL ? path : NULL;
      __builtin_memcpy (target, path, directory);
      path = target[directory] == '/' ? target + directory : target;
    }
  return NULL;
}
