/* Reading and writing little-endian numbers, varints and strings.  Failures stick, so a caller
   checks once, at the end.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_BYTES_H
#define CP_BYTES_H

#include "pool.h"
#include "varint.h"

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "numbers are copied as they are"
#endif

/* Not terminated.  DATA may be null if SIZE is 0.  */
struct cp_bytes
{
  const unsigned char *data;
  size_t size;
};

static inline struct cp_bytes
cp_text (const char *text)
{
  return (struct cp_bytes){ (const unsigned char *)text, text ? __builtin_strlen (text) : 0 };
}

/* Orders by size, then by content.  */
int cp_bytes_compare (struct cp_bytes, struct cp_bytes);

/* The copy is followed by a zero byte.  It is empty if memory ran out.  */
struct cp_bytes cp_bytes_copy (struct cp_pool *, struct cp_bytes);

static inline uint32_t
cp_load32 (const void *from)
{
  uint32_t value;
  __builtin_memcpy (&value, from, sizeof value);
  return value;
}

static inline uint64_t
cp_load64 (const void *from)
{
  uint64_t value;
  __builtin_memcpy (&value, from, sizeof value);
  return value;
}

/* After a failure every read gives zero or nothing.  */
struct cp_reader
{
  const unsigned char *next, *end;
  bool failed;
};

static inline struct cp_reader
cp_reader_over (struct cp_bytes bytes)
{
  return (struct cp_reader){ bytes.data, bytes.size ? bytes.data + bytes.size : bytes.data, false };
}

static inline size_t
cp_reader_left (const struct cp_reader *reader)
{
  return reader->end - reader->next;
}

static inline void
cp_reader_fail (struct cp_reader *reader)
{
  reader->next = reader->end;
  reader->failed = true;
}

/* Whether everything was read, and nothing more.  */
static inline bool
cp_reader_finished (const struct cp_reader *reader)
{
  return !reader->failed && reader->next == reader->end;
}

uint32_t cp_read_u32 (struct cp_reader *);
uint64_t cp_read_u64 (struct cp_reader *);
uint64_t cp_read_long_varint (struct cp_reader *);
struct cp_bytes cp_read_bytes (struct cp_reader *, size_t size);
struct cp_bytes cp_read_string (struct cp_reader *);

static inline uint64_t
cp_read_varint (struct cp_reader *reader)
{
  if (__builtin_expect (reader->next != reader->end && *reader->next < 0x80, 1))
    return *reader->next++;
  return cp_read_long_varint (reader);
}

/* Fails above LIMIT.  */
uint64_t cp_read_bounded (struct cp_reader *, uint64_t limit);

/* Set POOL and zero the rest.  The bytes are good unless POOL->failed.  */
struct cp_writer
{
  struct cp_pool *pool;
  unsigned char *data;
  size_t size, capacity;
};

static inline struct cp_bytes
cp_written (const struct cp_writer *writer)
{
  return (struct cp_bytes){ writer->data, writer->size };
}

/* Room for SIZE more bytes, or null.  The caller advances WRITER->size.  */
unsigned char *cp_writer_reserve (struct cp_writer *, size_t size);

void cp_write_bytes (struct cp_writer *, const void *data, size_t size);
void cp_write_u32 (struct cp_writer *, uint32_t);
void cp_write_u64 (struct cp_writer *, uint64_t);
void cp_write_varint (struct cp_writer *, uint64_t);
void cp_write_string (struct cp_writer *, struct cp_bytes);

#endif
