/* The objects' descriptions lie in .data, so where they are in the image gives its address.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "capture-memory.h"
#include "abi/bare.h"
#include <inttypes.h>

struct placing
{
  const struct firmware *firmware;
  struct cp_bytes image;
  uint64_t base; /* The address of the image's first byte.  */
};

static const unsigned char *
find (struct cp_bytes image, size_t from, struct cp_bytes wanted)
{
  return from < image.size ? memmem (image.data + from, image.size - from, wanted.data, wanted.size)
                           : NULL;
}

bool
is_memory_image (struct cp_bytes image)
{
  return find (image, 0, cp_text (CP_BARE_OBJECT_MARK));
}

/* Null unless the image has SIZE bytes there.  */
static const unsigned char *
bytes_at (const struct placing *placing, uint64_t address, size_t size)
{
  uint64_t offset = address - placing->base;
  return offset <= placing->image.size && size <= placing->image.size - offset
             ? placing->image.data + offset
             : NULL;
}

static bool
is_contradicted (const struct placing *placing)
{
  for (EACH_ELEMENT (struct firmware_object, object, placing->firmware->objects))
    {
      const unsigned char *found = bytes_at (placing, object->address, object->description.size);
      if (found && memcmp (found, object->description.data, object->description.size) != 0)
        return true;
    }
  return false;
}

static bool
copy_words (const struct placing *placing, uint64_t *words)
{
  for (EACH_ELEMENT (struct firmware_object, object, placing->firmware->objects))
    {
      const unsigned char *counters
          = bytes_at (placing, object->counters_address, (size_t)object->words * 8);
      if (!counters || !bytes_at (placing, object->address, object->description.size))
        return false;
      for (size_t i = 0; i < object->words; i++)
        *words++ = firmware_number (placing->firmware, counters + 8 * i, 8);
    }
  return true;
}

static char *
describe_shortfall (const struct firmware *firmware)
{
  uint64_t low = UINT64_MAX, high = 0;
  for (EACH_ELEMENT (struct firmware_object, object, firmware->objects))
    {
      low = MIN (low, MIN (object->address, object->counters_address));
      high = MAX (high, MAX (object->address + object->description.size,
                             object->counters_address + (uint64_t)object->words * 8));
    }
  return g_strdup_printf (
      "lacks some of the counters; dump the RAM from 0x%" PRIx64 " up to 0x%" PRIx64, low, high);
}

bool
read_memory_image (const struct firmware *firmware, struct cp_bytes image, uint64_t *words,
                   char **problem)
{
  size_t matches = 0;
  bool whole = false;
  /* Only an image that starts too late lacks the first object.  */
  for (EACH_ELEMENT (struct firmware_object, object, firmware->objects))
    {
      for (const unsigned char *at = find (image, 0, object->description); at;
           at = find (image, at - image.data + 1, object->description))
        {
          struct placing placing = { firmware, image, object->address - (at - image.data) };
          if (!is_contradicted (&placing) && ++matches == 1)
            whole = copy_words (&placing, words);
        }
      if (matches)
        break;
    }
  if (matches > 1)
    *problem = g_strdup ("holds the program's data more than once; dump only .data and .bss, "
                         "into a file of its own each time");
  else if (matches && !whole)
    *problem = describe_shortfall (firmware);
  else if (matches && all_zero ((const unsigned char *)words, firmware->words * sizeof *words))
    *problem = g_strdup ("holds no count; dump the RAM after the program has run");
  return matches;
}
