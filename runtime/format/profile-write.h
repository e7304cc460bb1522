/* Writing a profile, or records to append to one.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_PROFILE_WRITE_H
#define CP_PROFILE_WRITE_H

#include "profile.h"

/* Writes a whole folded file to an empty writer.  Its bytes depend only on the profile's content.
   Receipts whose sequence is 0 are left out.  False if memory ran out.  */
bool cp_profile_write (struct cp_writer *, struct cp_profile *);

/* Records for appending; run.h has more.  */

/* Describes a module, given its CP_UNITS_SECTION and its CP_NAMES_SECTION, which may be empty.  */
void cp_write_section_records (struct cp_writer *, struct cp_bytes path, struct cp_bytes units,
                               struct cp_bytes names);

/* The runs and memos that follow a mark, up to the next mark or header, belong to GENERATION, and
   no fold sums them with those of another.  Append it under the exclusive lock, with a number
   above the profile's; the time is one that is also comparable between files.  */
void cp_write_mark_record (struct cp_writer *, uint64_t generation);

void cp_write_memo_record (struct cp_writer *, unsigned type, struct cp_bytes body);

#endif
