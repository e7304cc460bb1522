/* A profile's header and the framing of its records; doc/format.md draws them.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_RECORD_H
#define CP_RECORD_H

#include "base/bytes.h"

#define CP_MAGIC                                                                                   \
  "\x89"                                                                                           \
  "cprof\r\n"
#define CP_MAGIC_SIZE 8
#define CP_FORMAT_VERSION 2

/* Files beside a profile, named by adding a suffix and a decimal number to its name.  */
#define CP_SIBLING_SUFFIX ".uid"    /* A user id.  More runs of the same profile.  */
#define CP_EXTRA_SUFFIX ".extra"    /* From 1.  Likewise, when the profile could not take them.  */
#define CP_TEMPORARY_SUFFIX ".fold" /* A user id.  A copy in the making: never read it.  */
#define CP_LIVE_SUFFIX ".live."     /* A seat.  A side file.  */

/* The index of described modules follows the header: 64-bit ids, in buckets.  */
#define CP_BUCKET_SLOTS 8
#define CP_INITIAL_SLOTS 64

struct cp_header
{
  unsigned char magic[CP_MAGIC_SIZE];
  uint32_t version;
  uint32_t slot_count;  /* A power of two.  */
  uint64_t folded_size; /* The size of the file before anything was appended.  */
  uint64_t id;          /* Random and not 0.  Folds keep it, and side files repeat it.  */
  uint32_t check;       /* Of the fields above.  */
  uint32_t retry_kib;   /* A fold failed: try again when the file is this large.  */
};

enum cp_status
{
  CP_OK,
  CP_EMPTY,      /* No bytes, or only the start of a new file's header.  */
  CP_FOREIGN,    /* Not a profile.  */
  CP_OLDER,      /* Format 1, which only the tool reads.  */
  CP_NEWER,      /* A version, or a type of record, that this code does not know.  */
  CP_BAD_HEADER, /* From cp_header_parse only: a profile whose header is damaged.  */
  CP_NO_MEMORY
};

/* FILE need only be the file's first sizeof (struct cp_header) bytes.  */
enum cp_status cp_header_parse (struct cp_header *, struct cp_bytes file);

/* Starts a file with an empty index.  */
void cp_header_write (struct cp_writer *, uint32_t slot_count, uint64_t id);

/* Declares everything written so far to be the folded part.  An id of 0 is replaced by one that
   follows from the records, so that equal profiles are equal files.  */
void cp_header_seal (struct cp_writer *);

static inline size_t
cp_records_offset (uint32_t slot_count)
{
  return sizeof (struct cp_header) + slot_count * sizeof (uint64_t);
}

/* Whether the file's creator has yet to write all of the index.  */
static inline bool
cp_header_unfinished (const struct cp_header *header, uint64_t file_size)
{
  return header->folded_size == cp_records_offset (CP_INITIAL_SLOTS)
         && file_size < header->folded_size;
}

static inline size_t
cp_bucket_offset (uint32_t slot_count, uint64_t module_id)
{
  return cp_records_offset (module_id & (slot_count - 1) & -CP_BUCKET_SLOTS);
}

/* The offset in BUCKET of the slot that holds MODULE_ID, or else of the one that should.  */
size_t cp_bucket_slot (const unsigned char *bucket, uint64_t module_id);

enum cp_record_type
{
  CP_RECORD_UNIT = 1,
  CP_RECORD_MODULE,
  CP_RECORD_RUN,
  CP_RECORD_RECEIPT,
  CP_RECORD_LOSS,
  CP_RECORD_NAMES,
  CP_RECORD_MARK,
  /* A reader must know the types below this one.  From here to 255 are memos, which it may skip,
     and which whoever rewrites the profile carries along.  */
  CP_FIRST_MEMO = 128
};

#define CP_MARKER "\x89\xcf\xb2"
#define CP_MARKER_SIZE 3

/* Followed by the body and a zero byte.  A marker never starts with zero, so a record that lacks
   only its end cannot borrow it from the next.  */
struct cp_frame
{
  unsigned char marker[CP_MARKER_SIZE], type;
  uint32_t body_size, body_check;
  uint32_t check; /* Of the fields above.  */
};

/* Of the trusted record that starts at FRAME, with its frame and its end.  */
static inline size_t
cp_record_size (const unsigned char *frame)
{
  return sizeof (struct cp_frame) + cp_load32 (frame + offsetof (struct cp_frame, body_size)) + 1;
}

uint32_t cp_checksum (const void *data, size_t size);

/* Write the body between these two.  START is what cp_record_begin returned.  */
size_t cp_record_begin (struct cp_writer *);
void cp_record_end (struct cp_writer *, size_t start, unsigned type);

#endif
