/* The word by which GCC's files and descriptors name their compiler: "B22*" is 12.2.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_GCC_VERSION_H
#define TOOL_GCC_VERSION_H

#include <glib.h>
#include <stdint.h>

constexpr int OLDEST_GCC = 11;

static inline int
gcc_major (uint32_t version)
{
  return ((int)(version >> 24) - 'A') * 10 + (int)(version >> 16 & 0xff) - '0';
}

/* A new string such as "12.2".  */
static inline char *
gcc_version_name (uint32_t version)
{
  return g_strdup_printf ("%d.%d", gcc_major (version), (int)(version >> 8 & 0xff) - '0');
}

#endif
