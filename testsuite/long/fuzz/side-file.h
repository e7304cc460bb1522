#ifndef SIDE_FILE_H
#define SIDE_FILE_H

#include "base/bytes.h"

/* A side file is too large and too empty to mutate.  So PATCHES lists changes to killed.side, which
   belongs to the profile killed.bin.  */
void read_patched_side_file (struct cp_bytes patches);

#endif
