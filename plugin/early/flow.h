/* Describe each function's flow (see runtime/abi/flow.h).
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef CP_PLUGIN_FLOW_H
#define CP_PLUGIN_FLOW_H

#include "target/gcc-compat.h"

/* Call just before GCC's "profile" pass.  */
void flow_note_before_profile ();

/* Call after that pass, once for each counted function.  It is an error if the graph was missed. */
std::vector<unsigned char> describe_flow (function *fn);

#endif
