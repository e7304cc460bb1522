/* The runtime as part of every instrumented object.  */
#ifndef COMPACTPROF_EMBED_H
#define COMPACTPROF_EMBED_H

#include "target/gcc-compat.h"

/* Assembly that makes the object which ends up holding it get the runtime, or fails if the plugin
   is not there to add it.  */
std::string runtime_request ();

/* Notes that the function being compiled counts.  */
void require_runtime ();

/* At the start and the end of the assembly.  */
void announce_plugin ();
void embed_runtime ();

#endif
