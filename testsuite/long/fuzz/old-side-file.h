/* Fuzzing the reader of side files in format 1.  */
#ifndef FUZZ_OLD_SIDE_FILE_H
#define FUZZ_OLD_SIDE_FILE_H

#include "base/bytes.h"

/* Reads after-dump/side with some words changed: each patch is a u16 place and a u64 change.  */
void read_patched_old_side_file (struct cp_bytes patches);

#endif
