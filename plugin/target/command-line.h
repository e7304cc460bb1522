/* Options for which GCC has no variable that every target shares.  */
#ifndef COMPACTPROF_COMMAND_LINE_H
#define COMPACTPROF_COMMAND_LINE_H

#include "gcc-compat.h"

/* Whether the code model allows more than 2 GB of data.  */
bool allows_large_data ();

/* Only known if the option is given when compiling.  */
bool links_with_mold ();

#endif
