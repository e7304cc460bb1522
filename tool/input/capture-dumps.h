/* Finding what compactprof_write sent in a capture of a console or a port.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CAPTURE_DUMPS_H
#define TOOL_CAPTURE_DUMPS_H

#include "model/model.h"

struct dump
{
  size_t line, offset; /* Where it starts.  LINE is 0 for raw bytes.  */
  const char *problem; /* If not null, the rest means nothing.  */
  uint64_t build_id;
  uint64_t sequence, series; /* Dumps with no reset between them share a series.  */
  GBytes *counters;
};

/* A new array of struct dump in the order of the capture, damaged ones included.  */
GArray *find_dumps (struct cp_bytes capture);

/* Fills the COUNT zeroed WORDS.  False if the dump has more.  */
bool dump_words (const struct dump *, uint64_t *words, size_t count);

#endif
