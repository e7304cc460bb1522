/* Replacing libgcov's counter updates by markers.  */
#ifndef COMPACTPROF_MARK_H
#define COMPACTPROF_MARK_H

#include "descriptor.h"

/* Marks cfun, and returns its position in UNIT, or -1 if it has none.  */
int mark_function (const unit_descriptor &unit, uint64_t unit_hash, bool atomic);

#endif
