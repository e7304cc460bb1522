/* SPDX-License-Identifier: MIT-0  */
#include "stream.h"

/* There is nowhere else to go, so a slow reader is given long.  */
#define STREAM_SECONDS 60

/* A writer that can also read would never learn that the reader has gone.  */
static void
stop_reading (struct cp_locked_file *file)
{
  long fd = cp_open (file->path, O_WRONLY | O_APPEND | O_NONBLOCK, 0);
  if (fd < 0)
    return;
  cp_close (file->fd);
  file->fd = fd;
}

static long
write_all (const struct cp_locked_file *file, struct cp_bytes bytes, struct cp_patience *patience)
{
  for (size_t done = 0; done < bytes.size;)
    {
      long result = cp_write (file->fd, bytes.data + done, bytes.size - done);
      if (result > 0)
        {
          done += result;
          patience->waited = 0;
        }
      else if (result != -EAGAIN)
        return result ? result : -ENOSPC;
      else if (!cp_keep_waiting (patience, file->fd))
        return -ETIMEDOUT;
    }
  return 0;
}

long
cp_write_stream (struct cp_locked_file *file, struct cp_bytes bytes)
{
  stop_reading (file);
  struct cp_patience patience = { .confined = file->confined, .seconds = STREAM_SECONDS };
  while (cp_try_range_lock (file->fd, F_WRLCK, 0) == -EAGAIN)
    if (!cp_keep_waiting (&patience, -1))
      return -ETIMEDOUT;
  long error = write_all (file, bytes, &patience);
  cp_try_range_lock (file->fd, F_UNLCK, 0);
  return error;
}
