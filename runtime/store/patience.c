/* The kernel has no lock with a time limit, so waiting is polling.  Signals stay blocked, since a
   handler must not find a flush half done: the wait ends instead, the run goes elsewhere, and the
   signal arrives when the caller unblocks it.  SPDX-License-Identifier: MIT-0  */
#include "patience.h"
#include "os/file.h"

/* In microseconds.  */
#define SHORTEST_PAUSE 100
#define LONGEST_PAUSE 20000
#define GRACE_AFTER_SIGNAL 100000

bool
cp_keep_waiting (struct cp_patience *patience, long fd)
{
  if (patience->waited >= patience->seconds * UINT64_C (1000000))
    return false;
  if (patience->confined)
    return ++patience->waited;
  if (patience->waited >= GRACE_AFTER_SIGNAL && cp_asked_to_end ())
    return false;
  uint64_t pause = SHORTEST_PAUSE + patience->waited / 8;
  if (pause > LONGEST_PAUSE)
    pause = LONGEST_PAUSE;
  cp_await_file (fd, pause);
  patience->waited += pause;
  return true;
}
