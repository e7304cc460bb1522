/* What the loader knows of this module and the others.  Modules find each other through an ELF
   note, because a version script can hide every symbol.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_LOADER_H
#define CP_LOADER_H

#include "abi/instance.h"

struct cp_survey
{
  struct cp_process *process; /* Of any module that has started.  */
  bool has_unloaded;          /* The process has, some library.  */
  bool executable_is_member;
  uintptr_t fixed_code_start, fixed_code_end;

  /* Of this module.  */
  bool is_executable;
  const char *name;
  uintptr_t code_start, code_end;
  intptr_t word_offset, words_to_lend_offset; /* 0 unless they are in static TLS.  */
};

struct cp_survey cp_survey_modules (void);

/* How far from the thread pointer the executable's TLS can reach.  */
size_t cp_own_tls_size (void);

/* Locks need a thread pointer, which nobody else gives a program that has no C library.  */
void cp_stand_in_for_libc (void);

#endif
