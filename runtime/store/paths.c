/* SPDX-License-Identifier: MIT-0  */
#include "paths.h"
#include "base/decimal.h"
#include "format/record.h"
#include "os/file.h"
#include <linux/limits.h>

#define MOST_LINKS 40

const char *
cp_numbered_path (struct cp_pool *pool, const char *path, const char *suffix, uint64_t number)
{
  char buffer[CP_DECIMAL_SIZE];
  const struct cp_bytes parts[]
      = { cp_text (path), cp_text (suffix), cp_text (cp_decimal (buffer, number)) };
  char *name = cp_pool_allocate (pool, parts[0].size + parts[1].size + parts[2].size + 1);
  for (size_t i = 0, done = 0; name && i < sizeof parts / sizeof *parts; done += parts[i++].size)
    __builtin_memcpy (name + done, parts[i].data, parts[i].size);
  return name;
}

const char *
cp_side_path (struct cp_pool *pool, const char *path, unsigned seat)
{
  return cp_numbered_path (pool, path, CP_LIVE_SUFFIX, seat);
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
        long made = cp_make_directory (prefix);
        if (made != -ENOENT || !result)
          result = made == -EEXIST ? 0 : made;
      }
  return result;
}

static size_t
directory_size (const char *path)
{
  size_t size = __builtin_strlen (path);
  while (size > 0 && path[size - 1] != '/')
    size--;
  return size;
}

const char *
cp_final_path (struct cp_pool *pool, const char *path)
{
  for (int links = 0; links < MOST_LINKS; links++)
    {
      size_t directory = directory_size (path);
      char *target = cp_pool_allocate (pool, directory + PATH_MAX + 1);
      if (!target)
        break;
      long result = cp_read_link (path, target + directory, PATH_MAX);
      if (result < 0)
        return result == -EINVAL ? path : NULL;
      __builtin_memcpy (target, path, directory);
      path = target[directory] == '/' ? target + directory : target;
    }
  return NULL;
}

const char *
cp_path_beside (struct cp_pool *pool, const char *path, const char *name)
{
  struct cp_writer result = { .pool = pool };
  cp_write_bytes (&result, path, directory_size (path));
  cp_write_bytes (&result, name, __builtin_strlen (name) + 1);
  return pool->failed ? NULL : (const char *)result.data;
}

bool
cp_is_named (const char *path, const char *name)
{
  return cp_bytes_compare (cp_text (path + directory_size (path)), cp_text (name)) == 0;
}
