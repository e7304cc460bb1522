/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "files.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr int CHUNK_SIZE = 65536;

bool
read_open_file (int fd, GByteArray *buffer, const struct stat *status)
{
  bool regular = S_ISREG (status->st_mode);
  for (size_t size = 0;;)
    {
      size_t wanted = regular ? status->st_size - size : CHUNK_SIZE;
      if (size + wanted > G_MAXINT)
        return errno = EFBIG, false;
      g_byte_array_set_size (buffer, size + wanted);
      ssize_t got = wanted ? read (fd, buffer->data + size, wanted) : 0;
      g_byte_array_set_size (buffer, size += MAX (got, 0));
      if (got <= 0)
        return got == 0;
    }
}

bool
read_file (const char *path, GByteArray *buffer, struct stat *status)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0 && errno == EWOULDBLOCK) /* "compactprof run" has a lease, and is writing the file.  */
    fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return false;
  int error = fstat (fd, status) != 0               ? errno
              : S_ISDIR (status->st_mode)           ? EISDIR
              : !S_ISREG (status->st_mode)          ? EINVAL
              : read_open_file (fd, buffer, status) ? 0
                                                    : errno;
  close (fd);
  errno = error;
  return !error;
}

bool
read_start (const char *path, void *data, size_t size)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return errno = 0, false;
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    return false;
  ssize_t got = read (fd, data, size);
  int error = got < 0 ? errno : 0;
  close (fd);
  errno = error;
  return got == (ssize_t)size;
}

struct mapping
{
  unsigned char *start;
  size_t size;
};

static void
release_mapping (void *data)
{
  struct mapping *mapping = data;
  munmap (mapping->start, mapping->size);
  g_free (mapping);
}

/* Pages of zeros are left alone, so that they take no memory.  */
static bool
copy_stretch (unsigned char *copy, int fd, off_t at, off_t end)
{
  static unsigned char chunk[CHUNK_SIZE];
  for (ssize_t got; at < end && (got = pread (fd, chunk, MIN (end - at, CHUNK_SIZE), at)) != 0;
       at += got)
    if (got < 0)
      return false;
    else if (!all_zero (chunk, got))
      memcpy (copy + at, chunk, got);
  return true;
}

GBytes *
copy_sparse_file (int fd)
{
  struct stat status;
  if (fstat (fd, &status) != 0)
    return NULL;
  struct mapping mapping = { .size = MAX (status.st_size, 1) };
  /* cppcheck-suppress invalidFunctionArg */
  mapping.start = mmap (NULL, mapping.size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping.start == MAP_FAILED)
    return NULL;
  g_autoptr (GBytes) copy = g_bytes_new_with_free_func (
      mapping.start, status.st_size, release_mapping, g_memdup2 (&mapping, sizeof mapping));
  posix_fadvise (fd, 0, 0, POSIX_FADV_RANDOM);
  for (off_t at = 0, end; at < status.st_size; at = end)
    {
      off_t data = lseek (fd, at, SEEK_DATA);
      if (data < 0 && errno == ENXIO)
        break;
      at = MAX (at, data);
      end = lseek (fd, at, SEEK_HOLE);
      end = end > at ? MIN (end, status.st_size) : status.st_size;
      if (!copy_stretch (mapping.start, fd, at, end))
        return NULL;
    }
  return g_steal_pointer (&copy);
}

const char *
unreadable (void)
{
  g_autofree char *text = g_strconcat ("cannot be read: ", g_strerror (errno), NULL);
  return g_intern_string (text);
}
