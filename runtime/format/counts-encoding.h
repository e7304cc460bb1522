/* Counts as bytes.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_COUNTS_ENCODING_H
#define CP_COUNTS_ENCODING_H

#include "counts.h"

/* Encodes what is not zero, in canonical order, first trimming sites to CP_TOP_IN_FILE.  */
void cp_counts_write (struct cp_writer *, struct cp_counts *);

/* Adds encoded counts, WEIGHT times over.  False if they are malformed or memory ran out.  */
bool cp_counts_read (struct cp_counts *, struct cp_bytes encoded, uint64_t weight);

#endif
