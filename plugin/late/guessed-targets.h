/* Counting indirect calls whose target GCC tests for.  */
#ifndef COMPACTPROF_GUESSED_TARGETS_H
#define COMPACTPROF_GUESSED_TARGETS_H

void count_guessed_targets_directly ();

#endif
