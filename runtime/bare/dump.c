/* Sending and clearing the counters.  Nothing here calls the C library, not even through the
   compiler.  SPDX-License-Identifier: MIT-0  */
#include "base/varint.h"
#include "symbols.h"

/* Weak, for a program with no instrumented object.  */
extern const struct cp_bare_object *const
    cp_first_object[] __asm__ ("__start_" CP_BARE_OBJECTS_SECTION) __attribute__ ((weak));
extern const struct cp_bare_object *const
    cp_objects_end[] __asm__ ("__stop_" CP_BARE_OBJECTS_SECTION) __attribute__ ((weak));

#define CP_FOR_EACH_OBJECT(object)                                                                 \
  for (const struct cp_bare_object *const *object = cp_first_object; object != cp_objects_end;     \
       object++)

/* A dump repeats the counts of those before it, so it says which they are.  */
static uint32_t cp_dumps_since_reset, cp_first_dump_check;

#define CP_TAG_SIZE (sizeof CP_DUMP_TAG - 1)

struct cp_stream
{
  compactprof_sink *sink;
  void *context;
  int as_text;
  uint32_t check;
  unsigned size;
  /* Bytes collect at the end, and their text is written from the start, which never catches up.  */
  unsigned char line[CP_TAG_SIZE + CP_DUMP_LINE_BYTES / 3 * 4 + 1];
};

#define CP_COLLECTED(stream) ((stream)->line + sizeof (stream)->line - CP_DUMP_LINE_BYTES)

static CP_UNCOUNTED unsigned char
cp_base64_digit (unsigned bits)
{
  return (unsigned char)(bits < 26   ? 'A' + bits
                         : bits < 52 ? 'a' + bits - 26
                         : bits < 62 ? '0' + bits - 52
                         : bits < 63 ? '+'
                                     : '/');
}

static CP_UNCOUNTED void
cp_send (struct cp_stream *stream)
{
  const unsigned char *from = CP_COLLECTED (stream);
  unsigned size = stream->size;
  stream->size = 0;
  if (!stream->as_text)
    {
      stream->sink (from, size, stream->context);
      return;
    }
  volatile unsigned char *to = stream->line;
  for (unsigned i = 0; i < CP_TAG_SIZE; i++)
    *to++ = (unsigned char)CP_DUMP_TAG[i];
  for (unsigned at = 0; at < size; at += 3)
    {
      uint32_t group = 0;
      for (unsigned i = 0; i < 3; i++)
        group = group << 8 | (at + i < size ? from[at + i] : 0u);
      for (unsigned i = 0; i < 4; i++, group <<= 6)
        *to++ = at + i <= size ? cp_base64_digit (group >> 18 & 63) : '=';
    }
  *to++ = '\n';
  stream->sink (stream->line, (size_t)(to - stream->line), stream->context);
}

static CP_UNCOUNTED __attribute__ ((noinline)) void
cp_put (struct cp_stream *stream, const void *data, size_t size)
{
  for (const unsigned char *next = data; size > 0; size--, next++)
    {
      if (stream->size == CP_DUMP_LINE_BYTES)
        cp_send (stream);
      stream->check = cp_bare_check (stream->check, *next);
      CP_COLLECTED (stream)[stream->size++] = *next;
    }
}

static CP_UNCOUNTED __attribute__ ((noinline)) void
cp_put_number (struct cp_stream *stream, uint64_t number)
{
  unsigned char bytes[CP_VARINT_MAX];
  cp_put (stream, bytes, (size_t)(cp_put_varint (bytes, number) - bytes));
}

static CP_UNCOUNTED uint32_t
cp_build_id (void)
{
  uint32_t id = 0;
  CP_FOR_EACH_OBJECT (object)
    for (unsigned i = 0; i < sizeof **object; i++)
      id = cp_bare_check (id, ((const unsigned char *)*object)[i]);
  return id;
}

/* An interrupt may carry from one half of a word to the other between the reads of them.  The low
   bits are left out of the test, or a busy counter would never pass it.  */
static CP_UNCOUNTED uint64_t
cp_read_counter (const volatile uint64_t *word)
{
  for (;;)
    {
      uint64_t before = *word, value = *word, after = *word;
      if (before >> 32 == after >> 32)
        return value;
    }
}

static CP_UNCOUNTED void
cp_put_counters (struct cp_stream *stream)
{
  uint32_t zeros = 0;
  CP_FOR_EACH_OBJECT (object)
    for (uint32_t i = 0; i < (*object)->words; i++)
      {
        uint64_t value = cp_read_counter ((*object)->counters + i);
        if (value && zeros)
          {
            cp_put_number (stream, 0);
            cp_put_number (stream, zeros);
          }
        if (value)
          cp_put_number (stream, value);
        zeros = value ? 0 : zeros + 1;
      }
  cp_put (stream, "\0", 2);
}

static CP_UNCOUNTED void
cp_dump (compactprof_sink *sink, void *context, int as_text)
{
  struct cp_stream stream;
  stream.sink = sink;
  stream.context = context;
  stream.as_text = as_text;
  stream.check = stream.size = 0;

  cp_put (&stream, CP_DUMP_START, CP_DUMP_MARK_SIZE);
  cp_put_number (&stream, CP_BARE_VERSION);
  cp_put_number (&stream, cp_build_id ());
  cp_put_number (&stream, cp_dumps_since_reset);
  cp_put_number (&stream, cp_first_dump_check);
  cp_put_counters (&stream);
  uint32_t check = stream.check;
  if (cp_dumps_since_reset++ == 0)
    cp_first_dump_check = check;
  for (int i = 0; i < 4; i++, check >>= 8)
    cp_put (&stream, &(unsigned char){ (unsigned char)check }, 1);
  cp_put (&stream, CP_DUMP_END, CP_DUMP_MARK_SIZE);
  cp_send (&stream);
}

CP_UNCOUNTED void
compactprof_write (compactprof_sink *sink, void *context)
{
  cp_dump (sink, context, 0);
}

CP_UNCOUNTED void
compactprof_write_text (compactprof_sink *sink, void *context)
{
  cp_dump (sink, context, 1);
}

CP_UNCOUNTED void
compactprof_reset (void)
{
  cp_dumps_since_reset = cp_first_dump_check = 0;
  /* An object at a time, so that no site is left half cleared.  */
  CP_FOR_EACH_OBJECT (object)
    {
      unsigned long state = cp_lock ? cp_lock () : 0;
      for (uint32_t i = 0; i < (*object)->words; i++)
        ((volatile uint64_t *)(*object)->counters)[i] = 0;
      if (cp_unlock)
        cp_unlock (state);
    }
}
