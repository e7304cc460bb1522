/* The paths of source files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PATHS_H
#define TOOL_PATHS_H

#include "model/model.h"

/* The absolute path of a file that a compiler in DIRECTORY knew as NAME.  It is interned, so equal
   paths are the same pointer.  PREFIX_MAPS are "OLD=NEW".  ROOT may be null; it is where else to
   look for a relative name, as -ffile-prefix-map leaves them.  */
const char *source_path (const char *directory, const char *name, const GPtrArray *prefix_maps,
                         const char *root);

bool is_system_header (const char *path);

#endif
