/* Where runs go by default, and a warning if they have not been converted.  */
#ifndef COMPACTPROF_DEFAULT_PROFILE_H
#define COMPACTPROF_DEFAULT_PROFILE_H

#include "target/gcc-compat.h"

std::string default_profile_directory ();
void warn_if_unconverted ();

#endif
