/* Counts as bytes.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_COUNTS_ENCODING_H
#define CP_COUNTS_ENCODING_H

#include "counts.h"

/* Encodes what is not zero, in canonical order, first trimming sites to CP_TOP_IN_FILE.  */
void cp_counts_write (struct cp_writer *, struct cp_counts *);

/* Adds encoded counts, WEIGHT times over.  False if they are malformed or memory ran out.  */
bool cp_counts_read (struct cp_counts *, struct cp_bytes encoded, uint64_t weight);

/* The same, passing over the functions that WANTS, if it is not null, refuses.  */
typedef bool cp_function_filter (void *context, uint64_t unit_hash, uint32_t function);
bool cp_counts_read_some (struct cp_counts *, struct cp_bytes encoded, uint64_t weight,
                          cp_function_filter *wants, void *context);

#endif
