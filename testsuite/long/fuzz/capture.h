#include "base/bytes.h"

/* Reads INPUT as an ELF file for the bare runtime, or as a capture of the program FIRMWARE.  */
void read_capture (struct cp_bytes input, const char *firmware);
