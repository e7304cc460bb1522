/* The patterns that libgcov expands in the name of a .gcda file: %p and %q{NAME}.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_PATTERNS_H
#define CP_PATTERNS_H

#include "base/bytes.h"

/* The name under which a run's variables have its process id.  */
#define CP_PID_VARIABLE "%p"

/* If the string TEXT starts with a pattern, sets *NAME to its variable's and returns its size.  */
static inline size_t
cp_pattern_at (const char *text, struct cp_bytes *name)
{
  if (text[0] == '%' && text[1] == 'p')
    return (*name = cp_text (CP_PID_VARIABLE)).size;
  if (text[0] == '%' && text[1] == 'q' && text[2] == '{')
    for (size_t end = 3; text[end]; end++)
      if (text[end] == '}')
        {
          *name = (struct cp_bytes){ (const unsigned char *)text + 3, end - 3 };
          return end + 1;
        }
  return 0;
}

static inline bool
cp_is_pid_variable (struct cp_bytes name)
{
  return cp_bytes_compare (name, cp_text (CP_PID_VARIABLE)) == 0;
}

/* The value of NAME in a run's VARIABLES, or null.  */
static inline const char *
cp_run_variable (struct cp_bytes variables, struct cp_bytes name)
{
  for (size_t start = 0, end = 0; end < variables.size; end++)
    if (!variables.data[end])
      {
        const unsigned char *entry = variables.data + start;
        if (end - start > name.size && entry[name.size] == '='
            && __builtin_memcmp (entry, name.data, name.size) == 0)
          return (const char *)entry + name.size + 1;
        start = end + 1;
      }
  return NULL;
}

#endif
