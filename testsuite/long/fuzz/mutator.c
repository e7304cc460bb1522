/* Most mutations of a profile would only fail a checksum.  These change one record's body, and
   then make the checksums, hashes and ids agree with it.  */
#include "checked-pool.h"
#include "format/profile-read.h"
#include "format/profile-write.h"
#include "abi/sections.h"
#include <string.h>

#define MOST_RECORDS 64
#define ROOM_TO_GROW 64

size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);

struct body
{
  unsigned type;
  unsigned char *data;
  size_t size;
  uint64_t identity;
};

/* What other records call this one, or 0.  */
static uint64_t
identity_of (const struct body *body)
{
  struct cp_reader reader = cp_reader_over ((struct cp_bytes){ body->data, body->size });
  if (body->type == CP_RECORD_UNIT)
    cp_read_u64 (&reader);
  struct cp_bytes string = cp_read_string (&reader);
  if (body->type == CP_RECORD_UNIT)
    return cp_hash (string.data, string.size);
  if (body->type == CP_RECORD_MODULE)
    return cp_members_id (cp_read_bytes (&reader, cp_reader_left (&reader)));
  return 0;
}

static void
follow_new_identity (struct body *bodies, size_t count, const struct body *changed)
{
  uint64_t identity = identity_of (changed);
  for (size_t i = 0; i < count && identity != changed->identity; i++)
    {
      void *mention = memmem (bodies[i].data, bodies[i].size, &changed->identity, sizeof identity);
      if (mention)
        memcpy (mention, &identity, sizeof identity);
    }
}

static size_t
take_bodies (struct cp_pool *pool, struct cp_bytes file, struct body *bodies)
{
  struct cp_scan scan;
  struct cp_record record;
  size_t count = 0;
  if (cp_scan_start (&scan, file) == CP_OK)
    while (count < MOST_RECORDS && cp_scan_next (&scan, &record))
      if (record.body.size)
        {
          struct body *body = &bodies[count++];
          body->type = record.type;
          body->size = record.body.size;
          body->data = cp_pool_allocate (pool, body->size + ROOM_TO_GROW);
          memcpy (body->data, record.body.data, body->size);
          body->identity = identity_of (body);
        }
  return count;
}

size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
  pool_allowance = SIZE_MAX;
  struct cp_pool pool = { 0 };
  struct body bodies[MOST_RECORDS];
  size_t count = seed % 4 ? take_bodies (&pool, (struct cp_bytes){ data, size }, bodies) : 0;
  if (count == 0)
    return LLVMFuzzerMutate (data, size, max_size);

  struct body *chosen = &bodies[seed / 4 % count];
  chosen->size = LLVMFuzzerMutate (chosen->data, chosen->size, chosen->size + ROOM_TO_GROW);
  struct cp_writer file = { .pool = &pool };
  cp_header_write (&file, CP_INITIAL_SLOTS, 1);
  for (size_t i = 0; i < count; i++)
    {
      follow_new_identity (bodies, count, &bodies[i]);
      size_t start = cp_record_begin (&file);
      cp_write_bytes (&file, bodies[i].data, bodies[i].size);
      cp_record_end (&file, start, bodies[i].type);
    }
  size = file.size < max_size ? file.size : max_size;
  memcpy (data, file.data, size);
  cp_pool_release (&pool);
  return size;
}
