/* What an ELF file built for the bare runtime says about its counters (see abi/bare.h).
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FIRMWARE_H
#define TOOL_FIRMWARE_H

#include "model/model.h"

struct firmware_object
{
  uint64_t address, counters_address;
  struct cp_bytes description; /* Its cp_bare_object, as the target has it in memory.  */
  uint32_t words;
  struct cp_bytes maps;
};

struct firmware
{
  const char *path;
  uint32_t id;
  uint64_t module_id;
  bool big_endian;
  uint64_t address_mask;
  GArray *objects;         /* Of struct firmware_object; at least one.  */
  size_t words;            /* Of all objects.  */
  struct cp_table targets; /* Of struct call_target.  */
  struct cp_pool pool;
};

struct call_target
{
  uint64_t address, zero;
  uint32_t id;
};

/* Null without an error unless the file is a program with counters for the bare runtime.  */
struct firmware *firmware_open (const char *path, uint64_t module_id, GError **);
void firmware_free (void *firmware);

/* A number of SIZE bytes in the target's byte order.  */
uint64_t firmware_number (const struct firmware *, const unsigned char *bytes, size_t size);

#endif
