/* compactprof import.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "model/builds.h"
#include "loading.h"
#include "options.h"

static int
run (void)
{
  claim_output (options.output);
  struct cp_profile *profile = load_arguments ((struct loader){ .directory_use = GCDA_ONLY });
  g_autoptr (json_object) report = json_object_new_object ();
  struct builds *builds = builds_new (profile, NULL);
  report_all_several_builds (report, builds, "keeping them apart");
  builds_free (builds);
  write_output (profile);
  output_summary (profile, report, 0);
  profile_free (profile);
  return STATUS_OK;
}

const struct command import_command = {
  .name = "import",
  .argp = { .args_doc = "-o OUT DIR...",
            .doc = "Make a profile from .gcda files.\n"
                   "Converting it puts them back where they were.  Files at the same place in "
                   "several DIRs are added up.\v"
                   "Example:\n"
                   "  compactprof import -o stock.bin build" },
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_NEED_OUTPUT | OPTIONS_SUMMARY,
  .min_arguments = 1,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
