/* SPDX-License-Identifier: MIT-0  */
#include "watcher.h"
#include "abi/workflow.h"
#include "os/file.h"
#include "paths.h"
#include "patience.h"

#define WATCHER_SECONDS 60

bool
cp_is_watched (const char *path)
{
  return cp_is_named (path, CP_WATCHED_PROFILE);
}

/* The pipe has room only when it is empty, and the tool empties it after catching up.  */
void
cp_meet_watcher (struct cp_pool *pool, const char *path, bool confined)
{
  const char *pipe = cp_is_watched (path) ? cp_path_beside (pool, path, CP_WATCHER_PIPE) : NULL;
  long fd = pipe ? cp_open (pipe, O_WRONLY | O_NONBLOCK, 0) : -ENOENT;
  if (fd < 0)
    return;
  /* With a reader of our own, the tool's death cannot raise SIGPIPE.  */
  long reader = cp_open (pipe, O_RDONLY | O_NONBLOCK, 0);
  if (reader >= 0)
    {
      cp_write (fd, "", 1);
      cp_close (reader);
    }
  struct cp_patience patience = { .seconds = WATCHER_SECONDS };
  while (!confined && !cp_await_file (fd, 0) && cp_keep_waiting (&patience, fd))
    continue;
  cp_close (fd);
}
