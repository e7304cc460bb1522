/* The one walk through a directory.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_WALK_H
#define TOOL_WALK_H

#include "support/errors.h"

/* PATH starts with the directory's and ends with NAME.  */
typedef void file_visitor (const char *path, const char *name, void *data);

/* Visit all but directories, at any depth if DEEP.  Links are not followed, nor .git entered.  A
   directory below the first that cannot be read is only warned of.  */
bool walk_directory (const char *directory, bool deep, file_visitor *visit, void *data,
                     GError **error);

#endif
