/* A module's settings.  They are read when it is loaded: the program may later change its
   directory, or clear or overwrite its environment.  The callers hold the process's lock.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_SETTINGS_H
#define CP_SETTINGS_H

#include "abi/instance.h"
#include "format/run.h"

/* For the caller's own module.  LIBRARY_NAME is the loader's, or null for the executable.  */
void cp_read_settings (struct cp_instance *, struct cp_pool *scratch, const char *library_name);

/* Reads again what a run is told by: its label, and where its .gcda files go.  */
void cp_read_run_settings (struct cp_instance *, struct cp_pool *scratch);

void cp_release_settings (struct cp_instance *);

/* Null if memory ran out.  */
const char *cp_profile_path (const struct cp_instance *, struct cp_pool *);

/* A run with the key that the module's counts have from now on.  */
struct cp_run cp_current_run_key (const struct cp_instance *, struct cp_pool *);

#endif
