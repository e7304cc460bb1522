/* What a profile says of its functions' names and places.  A unit has them if a program or a
   binary described it, and not if it came from a .gcda file or a profile in format 1; then a unit
   with the same descriptor_signature may have them.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FUNCTION_NAMES_H
#define TOOL_FUNCTION_NAMES_H

#include "model.h"

struct function_name
{
  const char *symbol; /* The assembler name.  */
  /* Of the definition, after -fprofile-prefix-map; null and 0 if unknown.  The path is absolute if
     the compiler's directory is known.  */
  const char *file;
  unsigned line;
};

/* An array in POOL with an element for each function of UNIT's descriptor.  Null if the unit has no
   names, or malformed ones.  Each call decodes them anew.  */
const struct function_name *unit_function_names (const struct cp_unit *unit, struct cp_pool *pool);

#endif
