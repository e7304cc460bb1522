/* compactprof convert.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "output/conversion.h"
#include "loading.h"
#include "options.h"

static enum existing_counts existing;
static bool dry_run;

static error_t
parse_option (int key, G_GNUC_UNUSED char *argument, struct argp_state *state)
{
  switch (key)
    {
    case 'a':
    case 'f':
      if (existing == (key == 'a' ? EXISTING_REPLACE : EXISTING_ADD))
        argp_error (state, "--add and --force exclude each other");
      existing = key == 'a' ? EXISTING_ADD : EXISTING_REPLACE;
      return 0;
    case 'n':
      dry_run = true;
      return 0;
    default:
      return ARGP_ERR_UNKNOWN;
    }
}

static int
run (void)
{
  /* Converting .gcda files onto themselves would pass for success where nothing was trained.  */
  struct loader loader
      = { .directory_use = options.output_directory || options.prefix_maps->len ? PROFILES_ELSE_GCDA
                                                                                : PROFILES_ONLY };
  struct cp_profile *profile = load_arguments (loader);
  int status = convert_profile (profile, existing, dry_run, stdout);
  profile_free (profile);
  return status;
}

static const struct argp_option own_options[]
    = { { "add", 'a', NULL, 0, "Add to the counts in existing .gcda files", 0 },
        { "force", 'f', NULL, 0, "Replace .gcda files even if counts are lost", 0 },
        { "dry-run", 'n', NULL, 0, "Check everything and write nothing", 0 },
        { 0 } };

const struct command convert_command = {
  .name = "convert",
  .argp
  = { .options = own_options,
      .parser = parse_option,
      .args_doc = "[INPUT...]",
      .doc
      = "Write the .gcda files for -fprofile-use and gcov.\n"
        "An INPUT is a profile, a directory to search for them (default .), or an instrumented "
        "binary, whose units get files even if they never ran.  All inputs are summed.\v"
        "Examples:\n"
        "  compactprof convert prof.bin\n"
        "  compactprof convert build build/never-run\n"
        "  compactprof convert --prefix-map /ci/build=$PWD/build profiles/" },
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_PLACE | OPTIONS_SUMMARY,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
