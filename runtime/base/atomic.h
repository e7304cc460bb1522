/* Accesses to memory that other threads use.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ATOMIC_H
#define CP_ATOMIC_H

#include <stdbool.h>

#define CP_LOAD(place) __atomic_load_n (&(place), __ATOMIC_ACQUIRE)
#define CP_STORE(place, value) __atomic_store_n (&(place), value, __ATOMIC_RELEASE)
#define CP_FETCH_ADD(place, amount) __atomic_fetch_add (&(place), amount, __ATOMIC_ACQ_REL)
#define CP_SWAP_IF(place, expected, value)                                                         \
  __atomic_compare_exchange_n (&(place), expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)

#endif
