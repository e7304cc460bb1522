/* Whether the process that wrote a side file lives, where its lock does not say.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_WRITER_H
#define CP_WRITER_H

#include "abi/arena.h"
#include "base/bytes.h"

/* Reads up to SIZE bytes of a file in /proc, or the target of a link.  Returns how many.  */
typedef size_t cp_proc_reader (const char *path, bool is_link, char *text, size_t size);

/* Of the calling process.  Its pid is never 0; what cannot be found out is.  */
struct cp_process_identity cp_own_identity (cp_proc_reader *, uint64_t pid);

/* True also if there is no telling, as for a process in another container.  */
bool cp_writer_may_live (cp_proc_reader *read_proc, uint64_t own_pid,
                         const struct cp_process_identity *writer);

#endif
