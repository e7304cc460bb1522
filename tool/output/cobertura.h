/* Cobertura's XML, version 4 of its DTD.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_COBERTURA_H
#define TOOL_COBERTURA_H

#include "coverage/coverage.h"

void write_cobertura (GString *, const struct coverage *);

#endif
