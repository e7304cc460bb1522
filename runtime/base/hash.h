/* The hashes that name units and modules.  Files hold their results, so they never change.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_HASH_H
#define CP_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t
cp_mix (uint64_t value)
{
  value = (value ^ value >> 32) * 0xd6e8feb86659fd93u;
  value = (value ^ value >> 32) * 0xd6e8feb86659fd93u;
  return value ^ value >> 32;
}

/* Identifies units and checks records.  */
static inline uint64_t
cp_hash (const void *data, size_t size)
{
  const unsigned char *bytes = (const unsigned char *)data;
  uint64_t hash = 0x9e3779b97f4a7c15u + size, word;
  for (; size >= 8; size -= 8, bytes += 8)
    {
      __builtin_memcpy (&word, bytes, 8);
      hash = (hash ^ word) * 0xd6e8feb86659fd93u;
      hash ^= hash >> 29;
    }
  for (word = 0; size > 0; size--)
    word = word << 8 | bytes[size - 1];
  return cp_mix (hash ^ word);
}

#endif
