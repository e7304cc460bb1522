/* Loading a command's inputs as its options say.  An input that cannot be used ends the program.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LOADING_H
#define TOOL_LOADING_H

#include "input/history.h"
#include "input/inputs.h"
#include "model/report.h"

/* LOADER with what the options and arguments say, but for labels that it has.  If it has no
   history, it gets a new one.  */
struct loader configured_loader (struct loader loader);

/* Say which runs did not count, unless the user wants quiet.  */
void tell_set_aside (const struct history *);

/* There is at least one path.  A caller that gives the loader a history tells of it, too.  */
struct cp_profile *load_paths (struct loader, char *const *paths, size_t count);

/* The same for the command's arguments, with the trees' names unified.  */
struct cp_profile *load_arguments (struct loader);

/* output_claim, output_profile and output_bytes, likewise.  */
void claim_output (const char *path);
void write_output (struct cp_profile *);
void write_text (const char *path, const void *data, size_t size);

/* Say what write_output wrote.  REPORT holds whatever else the command has to tell in JSON.  */
void output_summary (const struct cp_profile *, json_object *report, size_t adjusted);

#endif
