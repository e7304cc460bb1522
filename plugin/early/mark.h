/* Replacing libgcov's counter updates by markers.  */
#ifndef COMPACTPROF_MARK_H
#define COMPACTPROF_MARK_H

#include "descriptor.h"
#include "marker.h"

/* Marks cfun, and returns its position in UNIT, or -1 if it has none.  COMMON has the fields that
   all the unit's markers share.  */
int mark_function (const unit_descriptor &unit, const marker &common);

#endif
