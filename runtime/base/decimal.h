/* Numbers as text.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_DECIMAL_H
#define CP_DECIMAL_H

#include <stdint.h>

/* The longest number and its terminating zero.  */
#define CP_DECIMAL_SIZE 21

/* Returns the string, which lies at the end of BUFFER.  */
static inline const char *
cp_decimal (char buffer[CP_DECIMAL_SIZE], uint64_t number)
{
  char *first = &buffer[CP_DECIMAL_SIZE - 1];
  *first = '\0';
  do
    *--first = '0' + number % 10;
  while (number /= 10);
  return first;
}

#endif
