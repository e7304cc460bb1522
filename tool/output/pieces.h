/* Writing a report one source file at a time, on all processors.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PIECES_H
#define TOOL_PIECES_H

#include "coverage/coverage.h"

typedef void piece_writer (GString *piece, const struct file_coverage *, const void *data);

/* A new array of a GString for each file.  */
GPtrArray *write_pieces (const struct coverage *coverage, piece_writer *write, const void *data);

/* The same, joined at the end of TEXT.  */
void append_pieces (GString *text, const struct coverage *coverage, piece_writer *write,
                    const void *data);

/* Append BEFORE and then NUMBER.  A report has millions of them, which printf is too slow for.  */
void append_number (GString *text, const char *before, uint64_t number);

#endif
