/* As much of C and C++ as it takes to tell where statements start and end.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_OUTLINE_H
#define TOOL_OUTLINE_H

#include "text.h"

enum position
{
  BETWEEN_STATEMENTS,
  BEFORE_BODY, /* After "if (x)", "else" and the like.  */
  IN_STATEMENT
};

/* What a skeleton has beside braces and the semicolons that end statements.  */
enum bone
{
  BONE_CONTROL = 'c',     /* if, for, while, switch, do, try  */
  BONE_CONTINUES = 'e',   /* else, catch  */
  BONE_LABEL = ':',       /* Also case and default.  */
  BONE_CONSTEXPR = 'k',   /* Also consteval.  */
  BONE_CONDITIONAL = '?', /* #if and its kin.  */
  BONE_DIRECTIVE = '#'    /* Any other.  */
};

struct outline_line
{
  char *code; /* Without comments, and with single spaces.  Empty if there is none.  */
  char *skeleton;
  enum position before, after;
};

/* LINES are struct cp_bytes.  Gives a new array of a struct outline_line for each, after a blank
   one, so that a line's number is its index.  */
GArray *outline_new (const GArray *lines);

#endif
