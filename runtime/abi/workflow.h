/* How programs and the tool follow what a user does to .gcda files; doc/coverage.md gives the
   rules. SPDX-License-Identifier: MIT-0  */
#ifndef CP_WORKFLOW_H
#define CP_WORKFLOW_H

#include <stdint.h>

#define CP_DEFAULT_PROFILE "prof.bin"

/* An empty file beside each profile of that name.  "lcov -z" deletes every *.da file, and nothing
   else that reads coverage looks at one, so its absence shows a reset.  */
#define CP_SENTINEL ".prof.bin.da"

enum cp_memo_type
{
  /* A program made the profile, or its sentinel, here: varint 1 if there is a sentinel; varint
     inode number of the directory; string path of the profile.  */
  CP_MEMO_HOME = 128,
  /* The runs before a time are in their .gcda files: u64 time; for each file that could not be
     written, the u64 hash of its path.  */
  CP_MEMO_CONVERTED,
  /* For each .gcda file that was deleted: u64 hash of its path; u64 time before which runs no
     longer count for it.  */
  CP_MEMO_FORGOTTEN
};

/* "compactprof run" watches a profile of this name, and reads a pipe beside it.  */
#define CP_WATCHED_PROFILE "compactprof-run.bin"
#define CP_WATCHER_PIPE "compactprof-run.pipe"

/* Clearing the environment and closing descriptors leaves resource limits alone, and Linux ignores
   RLIMIT_LOCKS.  So "run" sets that to its process id and a descriptor of the profile's directory,
   which /proc resolves.  */
#define CP_RUN_TOKEN_TAG UINT64_C (0x6370)
#define CP_RUN_TOKEN(pid, fd) (CP_RUN_TOKEN_TAG << 48 | (uint64_t)(fd) << 24 | (pid))
#define CP_IS_RUN_TOKEN(limit) ((limit) >> 48 == CP_RUN_TOKEN_TAG)
#define CP_RUN_TOKEN_PID(token) ((token) & 0xffffff)
#define CP_RUN_TOKEN_FD(token) ((token) >> 24 & 0xffffff)

#endif
