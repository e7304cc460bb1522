/* Naming the target of an indirect call.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_TARGETS_H
#define CP_TARGETS_H

#include "abi/instance.h"

/* The profile id of the function at ADDRESS; zero unless it was built with the plugin.  CALLER is
   a struct cp_instance.  */
uint32_t cp_target_id (void *caller, uint64_t address);

#endif
