/* Spreading independent jobs over the processors.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PARALLEL_H
#define TOOL_PARALLEL_H

#include <stddef.h>

/* Call JOB (index, DATA) for every index below COUNT.  TASK names the work in the progress line. */
void parallel_for (const char *task, size_t count, void (*job) (size_t, void *), void *data);

/* The same for jobs of which even a few are worth a thread.  */
void parallel_for_long_jobs (const char *task, size_t count, void (*job) (size_t, void *),
                             void *data);

#endif
