/* Doing without the increments whose counts follow from others.  */
#ifndef COMPACTPROF_IMPLIED_COUNTS_H
#define COMPACTPROF_IMPLIED_COUNTS_H

#include "updates.h"

void remove_implied_increments (std::vector<update> *);

#endif
