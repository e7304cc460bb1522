/* Finding a file's whole records.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_SCAN_H
#define CP_SCAN_H

#include "record.h"

enum cp_damage
{
  CP_WHOLE,
  CP_TORN,         /* An appended record was cut short.  The only kind that is just a warning.  */
  CP_BAD_CHECKSUM, /* A record's body has changed.  */
  CP_GARBAGE,      /* Bytes that are no record, or a damaged file header.  */
  CP_TRUNCATED,    /* Some of the folded part is missing.  */
  CP_MALFORMED     /* The checksum holds, but the body makes no sense.  */
};

/* A record, or a stretch of the file that had to be skipped.  */
struct cp_record
{
  enum cp_damage damage;
  unsigned type; /* 0 if unknown.  */
  size_t number; /* From 1.  */
  size_t offset, size;
  struct cp_bytes body; /* If whole.  */
};

struct cp_scan
{
  struct cp_bytes file;
  size_t offset, number;
  size_t headers;      /* How many have been passed.  */
  uint64_t folded_end; /* 0 once the scan has left the folded part.  */
  size_t suspect_end;  /* How far records that failed their checksum claimed to reach.  */
};

/* Never gives CP_BAD_HEADER: the scan reports that as damage and goes on.  */
enum cp_status cp_scan_start (struct cp_scan *, struct cp_bytes file);
bool cp_scan_next (struct cp_scan *, struct cp_record *);

#endif
