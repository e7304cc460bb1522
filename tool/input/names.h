/* Functions' names and places, for all the profiles that a command has loaded.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_NAMES_H
#define TOOL_NAMES_H

#include "model/builds.h"
#include "model/function-names.h"

/* Take the names that PROFILE has.  For units that came from .gcda files or format 1, read BINARIES
   and then its modules, and warn of those that are of no use.  */
bool names_load (const struct cp_profile *profile, const GPtrArray *binaries, GError **);

/* Of function number INDEX in the unit with that descriptor_signature; null if unknown.  */
const struct function_name *find_function_name (uint64_t signature, uint32_t index);

/* The assembler name of BUILD's function number INDEX, or null if unknown.  */
const char *function_symbol (const struct build *build, uint32_t index);

/* Whether PATTERN is the function's ident, or a glob of its symbol or of its name.  */
bool function_matches (const char *pattern, uint64_t signature, uint32_t index, uint32_t ident);

/* A new string, or null if SYMBOL is not mangled.  */
char *demangle (const char *symbol, bool with_parameters);

/* Add "function", "symbol", "ident", "unit", "file" and "line".  Without a name, "function" is the
   ident.  */
void report_function (json_object *row, const struct build *, uint32_t index, uint32_t ident);

#endif
