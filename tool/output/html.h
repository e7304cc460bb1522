/* Coverage as one web page that needs no other file.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_HTML_H
#define TOOL_HTML_H

#include "coverage/coverage.h"
#include "model/report.h"

/* The files need their text.  The page's index is SUMMARY, which has the runs and the hot code,
   with the files and labels added.  */
void write_html (GString *, const struct coverage *, json_object *summary);

#endif
