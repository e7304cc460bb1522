/* Times as profiles have them: nanoseconds since 1970.  SPDX-License-Identifier: GPL-3.0-or-later
 */
#ifndef TOOL_CLOCK_H
#define TOOL_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t
nanoseconds (struct timespec time)
{
  return time.tv_sec * UINT64_C (1000000000) + time.tv_nsec;
}

static inline uint64_t
time_now (void)
{
  struct timespec now;
  clock_gettime (CLOCK_REALTIME, &now);
  return nanoseconds (now);
}

#endif
