/* What later steps need to know of a function.  It stays with its clones, and survives -flto.  */
#ifndef COMPACTPROF_IDENTITY_H
#define COMPACTPROF_IDENTITY_H

#include "target/gcc-compat.h"

/* Of a function that can be called indirectly; else zero.  */
void set_profile_id (tree function_decl, uint32_t id);
uint32_t profile_id (tree function_decl);

struct logical_function
{
  uint64_t unit;
  unsigned position;
};

/* Of a function that has a first-run counter.  */
void set_numbered_function (tree function_decl, logical_function);
bool numbered_function (tree function_decl, logical_function *);

/* The name that the linker knows.  */
std::string symbol_name (tree decl);

#endif
