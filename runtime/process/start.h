/* A module's constructor and destructors.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_START_H
#define CP_START_H

#include "abi/instance.h"

void cp_start (void) CP_EXPORT ("start");

/* The part of that which any module's copy can do.  */
void cp_start_module (struct cp_instance *) CP_EXPORT ("start_module");

/* Runs before crtbegin's destructor, which calls the library's atexit handlers.  */
void cp_before_finish (void) CP_EXPORT ("before_finish");

void cp_finish (void) CP_EXPORT ("finish");

#endif
