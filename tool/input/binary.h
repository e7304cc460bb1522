/* Reading instrumented ELF files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_BINARY_H
#define TOOL_BINARY_H

#include "model/model.h"

#define ELF_MAGIC "\177ELF"

/* Add the binary's module, units and names, with no run.  Return null, or what is wrong.  */
const char *binary_add_units (struct cp_profile *, const char *path);

#endif
