/* Waiting for another process, within a bound.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_PATIENCE_H
#define CP_STORE_PATIENCE_H

#include <stdbool.h>
#include <stdint.h>

/* Set the first two and zero the rest.  */
struct cp_patience
{
  bool confined; /* Neither sleeping nor a clock is allowed, so attempts stand for time.  */
  unsigned seconds;
  uint64_t waited; /* Microseconds.  */
};

/* Pauses before another attempt, or until FD, unless it is negative, can be written to.  False
   when time is up, or soon after a blocked signal has asked the process to end.  */
bool cp_keep_waiting (struct cp_patience *, long fd);

#endif
