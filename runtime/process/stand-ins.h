/* How __gcov_dump and __gcov_reset reach us.  The plugin sends instrumented code's calls here.  Any
   other caller gets libgcov's own functions, since a definition of either name would make the
   linker take the first member of an instrumented archive.  We stand in for the lock that those
   take. SPDX-License-Identifier: MIT-0  */
#ifndef CP_STAND_INS_H
#define CP_STAND_INS_H

#include "abi/linkage.h"

void cp_gcov_dump (void) CP_EXPORT ("gcov_dump");
void cp_gcov_reset (void) CP_EXPORT ("gcov_reset");
void cp_gcov_lock (void) CP_EXPORT ("gcov_lock");
void cp_gcov_unlock (void) CP_EXPORT ("gcov_unlock");

#endif
