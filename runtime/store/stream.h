/* Writing a profile to a pipe or a device.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_STREAM_H
#define CP_STORE_STREAM_H

#include "locked-file.h"

/* Writes BYTES with no other process's in between.  Returns 0 or a negated errno.  */
long cp_write_stream (struct cp_locked_file *, struct cp_bytes bytes);

#endif
