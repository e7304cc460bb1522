/* What the commands that list functions share.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_INSPECTION_H
#define TOOL_INSPECTION_H

#include "input/scope.h"
#include "options.h"

/* For a command's more_options: --file and --module, which set the scope.  */
extern const struct argp scope_argp;
extern struct scope scope;

/* Each is the lower layers' function of a like name, and ends the program if that fails.  */
void load_names (const struct cp_profile *);
void keep_modules_in_scope (struct cp_profile *);
void keep_files_in_scope (struct cp_profile *, bool ignores_labels);

/* How many rows a list that is no ranking may have: all, unless --top says otherwise.  */
size_t list_limit (void);

#endif
