/* One file of a patch, found among the sources and made whole on both sides.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CHANGED_FILE_H
#define TOOL_CHANGED_FILE_H

#include "patch.h"

typedef struct changed_file
{
  char *name; /* For messages: as in the patch, without git's a/ or b/.  */
  /* By side: which of the known sources it is, if any.  They differ after a rename.  */
  const char *paths[2];

  /* The rest is set only if the file was found.  */
  GArray *lines; /* Of struct patch_line: all of both sides, as the compiler numbers them.  */
  enum side on_disk;
  uint64_t modified;
  GBytes *text;
} changed_file_t;

/* KNOWN are the interned paths of the sources.  ROOT may be null.  It is an error if the file is
   one of them, and the patch fits it neither forwards nor backwards.  */
struct changed_file *changed_file_new (const struct patch_file *, const GPtrArray *known,
                                       const char *root, GError **);
void changed_file_free (struct changed_file *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (changed_file_t, changed_file_free)

/* A new array of the 32-bit numbers of the lines that only the new side has.  */
GArray *added_lines (const struct changed_file *);

enum file_kind
{
  FILE_OTHER,
  FILE_SOURCE,  /* C or C++ that is compiled by itself.  */
  FILE_INCLUDED /* A header, or what is made into C.  */
};

/* Going by its suffix.  */
enum file_kind file_kind (const char *name);

#endif
