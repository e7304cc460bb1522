/* Letting functions be inlined as they would be without counters.  */
#ifndef COMPACTPROF_INLINING_H
#define COMPACTPROF_INLINING_H

#include "target/gcc-compat.h"

/* Around the step in which GCC measures functions.  */
void hide_markers ();
void show_markers ();

#endif
