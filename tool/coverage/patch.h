/* Unified diffs, as git and diff -u write them.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PATCH_H
#define TOOL_PATCH_H

#include "text.h"

enum side
{
  OLD,
  NEW
};

struct patch_line
{
  struct cp_bytes text;
  bool is_in[2]; /* By side.  A line of context is in both.  */
};

struct hunk
{
  uint32_t before[2], count[2]; /* By side: how many lines come before it, and how many it has.  */
  GArray *lines;                /* Of struct patch_line.  */
};

struct patch_file
{
  char *names[2]; /* As written, with any a/ or b/.  Null on a side that has no such file.  */
  bool from_git;
  GArray *hunks; /* Of struct hunk, in order.  */
};

/* Only files whose lines change are listed.  */
typedef struct patch
{
  GBytes *text;
  GArray *files; /* Of struct patch_file.  */
  size_t binary_files;
} patch_t;

/* PATH is only for errors.  Empty text is a patch that changes nothing.  */
struct patch *patch_parse (GBytes *text, const char *path, GError **);

/* "-" is standard input.  */
struct patch *patch_read (const char *path, GError **);
void patch_free (struct patch *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (patch_t, patch_free)

#endif
