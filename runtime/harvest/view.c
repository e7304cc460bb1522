/* SPDX-License-Identifier: MIT-0  */
#include "view.h"

bool
cp_view_arena (struct cp_view *view, struct cp_bytes file, unsigned index)
{
  const struct cp_side_header *header = (const struct cp_side_header *)file.data;
  uint64_t offset
      = file.size >= sizeof *header ? (uint64_t)header->arenas[index] * CP_SIDE_UNIT : 0;
  if (!offset || offset > file.size - sizeof (struct cp_arena))
    return false;
  *view = (struct cp_view){ (const struct cp_arena *)(file.data + offset), file };
  return true;
}

struct cp_bytes
cp_view_rest (const struct cp_view *view, uint64_t address)
{
  if (!view->file.data)
    return (struct cp_bytes){ (const unsigned char *)address, address ? UINT32_MAX : 0 };
  const struct cp_extent *extent = view->arena->extents, *end = extent + CP_EXTENTS_MAX;
  for (; extent < end && extent->size && address % 8 == 0; extent++)
    {
      uint64_t start = (uint64_t)extent->offset * CP_SIDE_UNIT;
      uint64_t size = (uint64_t)extent->size * CP_SIDE_UNIT, within = address - extent->address;
      if (within < size && within % 8 == 0 && start && start + size <= view->file.size)
        return (struct cp_bytes){ view->file.data + start + within, size - within };
    }
  return (struct cp_bytes){ 0 };
}
