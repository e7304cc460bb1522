/* Reading a file into a profile.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_PROFILE_READ_H
#define CP_PROFILE_READ_H

#include "profile.h"
#include "scan.h"

/* All zero is fine.  */
struct cp_read_options
{
  uint64_t weight; /* 0 means 1.  */
  bool borrow;     /* The file's bytes outlive the profile, so descriptors need no copy.  */
  /* With no weight: counts stay encoded.  Writing decodes them one group at a time, and not at all
     for a group of one record.  */
  bool defer;
  void *context;
  /* False leaves the run out, but for its receipt.  May change the run, say to drop its label.  */
  bool (*select) (void *context, struct cp_run *);
  /* Told of each skipped stretch.  */
  void (*skipped) (void *context, const struct cp_record *);
  /* Told of what an earlier fold skipped.  */
  void (*inherited) (void *context, const struct cp_loss *);
};

/* Adds every whole record of FILE.  Damage still gives CP_OK: see PROFILE->loss.  To see no
   append half done, take the file's size under an exclusive flock.  */
enum cp_status cp_profile_read (struct cp_profile *, struct cp_bytes file,
                                const struct cp_read_options *);

#endif
