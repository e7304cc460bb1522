/* Coverage as JSON.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_COVERAGE_JSON_H
#define TOOL_COVERAGE_JSON_H

#include "coverage/coverage.h"
#include "model/report.h"

void write_coverage_json (GString *, const struct coverage *);

/* The parts of that which the HTML report has too.  They add "totals" and "functions".  */
void report_totals (json_object *, const struct totals *);
void report_file_functions (json_object *, const struct file_coverage *);
void report_decision (json_object *row, const struct decision_record *);

#endif
