/* Functions' names, which only the binaries have.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_NAMES_H
#define TOOL_NAMES_H

#include "model/builds.h"

/* Read the binaries of --binary and of PROFILE's modules, and warn of those that are of no use.  */
void names_load (const struct cp_profile *profile);

/* The assembler name of BUILD's function number INDEX, or null if unknown.  */
const char *function_symbol (const struct build *build, uint32_t index);

/* A new string, or null if SYMBOL is not mangled.  */
char *demangle (const char *symbol, bool with_parameters);

/* Add "function", "symbol", "ident" and "unit".  Without a name, "function" is the ident.  */
void report_function (json_object *row, const struct build *, uint32_t index, uint32_t ident);

#endif
