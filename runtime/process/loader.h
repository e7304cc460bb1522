/* What the loader knows of this module and the others.  Modules find each other through an ELF
   note, because a version script can hide every symbol.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_LOADER_H
#define CP_LOADER_H

#include "abi/instance.h"

/* Fills in the survey of OWN, this copy's module.  If there is a leader, all other modules get
   theirs in the same pass.  */
void cp_survey_modules (struct cp_instance *own);

/* Whether FUNCTION, which may be null, is in a module that was built without the plugin.  */
bool cp_is_in_plain_module (void (*function) (void));

/* How far from the thread pointer the executable's TLS can reach.  */
size_t cp_own_tls_size (void);

/* Locks need a thread pointer, which nobody else gives a program that has no C library.  */
void cp_stand_in_for_libc (void);

#endif
