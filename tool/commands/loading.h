/* Loading a command's inputs as its options say.  An input that cannot be used ends the program.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LOADING_H
#define TOOL_LOADING_H

#include "input/inputs.h"

/* LOADER with what --label, --skip-damaged and the arguments say, but for labels that it has.  */
struct loader configured_loader (struct loader loader);

/* There is at least one path.  */
struct cp_profile *load_paths (struct loader, char *const *paths, size_t count);

/* The same for the command's arguments, with the trees' names unified.  */
struct cp_profile *load_arguments (struct loader);

/* output_claim and output_profile, likewise.  */
void claim_output (const char *path);
void write_output (struct cp_profile *);

#endif
