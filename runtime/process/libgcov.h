/* Units that were built without the plugin still belong to libgcov.  Our __gcov_dump and
   __gcov_reset take the place of its own, so they do its part too.  SPDX-License-Identifier: MIT-0
 */
#ifndef CP_LIBGCOV_H
#define CP_LIBGCOV_H

#include "abi/instance.h"

struct cp_libgcov cp_own_libgcov (void);
void cp_libgcov_dump (const struct cp_libgcov *);
void cp_libgcov_reset (const struct cp_libgcov *);

/* libgcov writes a module only once, unless it is reset.  */
void cp_libgcov_resume (const struct cp_libgcov *);

/* Without libgcov's writer in this module, the library that has the units must do it.  */
void cp_libgcov_dump_elsewhere (void);

#endif
