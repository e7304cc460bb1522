/* SPDX-License-Identifier: MIT-0  */
#include "strings.h"

typedef uint64_t cp_unaligned_word __attribute__ ((aligned (1), may_alias));

CP_BUILTIN void *
memcpy (void *to, const void *from, size_t size)
{
  size_t done = 0;
  for (; done + 8 <= size; done += 8)
    *(cp_unaligned_word *)((char *)to + done)
        = *(const cp_unaligned_word *)((const char *)from + done);
  for (; done < size; done++)
    ((char *)to)[done] = ((const char *)from)[done];
  return to;
}

CP_BUILTIN void *
memmove (void *to, const void *from, size_t size)
{
  if ((uintptr_t)to - (uintptr_t)from >= size)
    return memcpy (to, from, size);
  for (; size >= 8; size -= 8)
    *(cp_unaligned_word *)((char *)to + size - 8)
        = *(const cp_unaligned_word *)((const char *)from + size - 8);
  while (size--)
    ((char *)to)[size] = ((const char *)from)[size];
  return to;
}

CP_BUILTIN void *
memset (void *to, int byte, size_t size)
{
  size_t done = 0;
  for (; done + 8 <= size; done += 8)
    *(cp_unaligned_word *)((char *)to + done) = (unsigned char)byte * 0x0101010101010101u;
  for (; done < size; done++)
    ((char *)to)[done] = (char)byte;
  return to;
}

CP_BUILTIN int
memcmp (const void *left, const void *right, size_t size)
{
  for (const unsigned char *a = left, *b = right; size > 0; size--, a++, b++)
    if (*a != *b)
      return *a - *b;
  return 0;
}

CP_BUILTIN size_t
strlen (const char *text)
{
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}
