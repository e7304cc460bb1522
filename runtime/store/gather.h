/* Moving the counts of dead processes from their side files into the profile.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_GATHER_H
#define CP_GATHER_H

#include "harvest/writer.h"
#include "os/file.h"

cp_proc_reader cp_read_proc;

/* Opens and locks the side file at PATH, which it creates unless MODE is 0.  Gives -EBUSY if the
   file is not ours to use.  */
long cp_lock_side_file (const char *path, unsigned mode, struct stat *);

/* Takes a file from that function.  Returns whether it has been gathered and removed.  Sets *FOLDED
   if that made the profile fold.  */
bool cp_gather (const char *profile, const char *path, long fd, const struct stat *, bool *folded);

/* The same for every side file of PROFILE.  */
void cp_gather_all (struct cp_pool *, const char *profile);

#endif
