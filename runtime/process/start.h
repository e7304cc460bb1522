/* A module's constructor and destructors.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_START_H
#define CP_START_H

#include "abi/linkage.h"

void cp_start (void) CP_EXPORT ("start");

/* Runs before crtbegin's destructor, which calls the library's atexit handlers.  */
void cp_before_finish (void) CP_EXPORT ("before_finish");

void cp_finish (void) CP_EXPORT ("finish");

#endif
