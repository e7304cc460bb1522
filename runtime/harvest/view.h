/* Following an arena's addresses, which may be another process's and may be damaged.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_VIEW_H
#define CP_VIEW_H

#include "abi/arena.h"
#include "base/bytes.h"

struct cp_view
{
  const struct cp_arena *arena;
  struct cp_bytes file; /* The side file, or nothing for the process's own memory.  */
};

/* The arena in entry INDEX of a side file's header.  False if there is none that makes sense.  */
bool cp_view_arena (struct cp_view *, struct cp_bytes file, unsigned index);

/* All that can be read from ADDRESS on, which is nothing unless it is aligned.  */
struct cp_bytes cp_view_rest (const struct cp_view *, uint64_t address);

/* Null unless SIZE bytes can be read.  */
static inline const void *
cp_view_at (const struct cp_view *view, uint64_t address, uint64_t size)
{
  if (!view->file.data)
    return (const void *)address;
  struct cp_bytes rest = cp_view_rest (view, address);
  return size <= rest.size ? rest.data : NULL;
}

static inline struct cp_bytes
cp_view_buffer (const struct cp_view *view, const struct cp_buffer *buffer)
{
  const unsigned char *data = cp_view_at (view, buffer->address, buffer->size);
  return (struct cp_bytes){ data, data ? buffer->size : 0 };
}

#endif
