/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "sources.h"
#include "gcov/destination.h"

struct source_options source_options;

enum
{
  KEY_DIFF = 0x300,
  KEY_ROOT,
  KEY_PREFIX_MAP,
  KEY_SKIP_UNUSABLE
};

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  switch (key)
    {
    case KEY_DIFF:
      if (source_options.patch_path)
        argp_error (state, "--diff takes one patch");
      source_options.patch_path = argument;
      return 0;
    case KEY_ROOT:
      if (!g_file_test (argument, G_FILE_TEST_IS_DIR))
        argp_error (state, "--root takes a directory, not '%s'", argument);
      source_options.rules.root = g_canonicalize_filename (argument, NULL);
      return 0;
    case KEY_PREFIX_MAP:
      add_prefix_map (state, argument);
      source_options.rules.prefix_maps = options.prefix_maps;
      return 0;
    case KEY_SKIP_UNUSABLE:
      source_options.skips_unusable = true;
      return 0;
    default:
      return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option shared_options[]
    = { { "diff", KEY_DIFF, "PATCH", 0, "Take only what PATCH changes; - is standard input", 0 },
        { "root", KEY_ROOT, "DIR", 0, "The top of the sources (default: what holds them all)", 0 },
        { "prefix-map", KEY_PREFIX_MAP, "OLD=NEW", 0,
          "Look in NEW for the .gcno files and sources that were in OLD (repeatable)", 0 },
        { "skip-unusable", KEY_SKIP_UNUSABLE, NULL, 0,
          "Go on without units whose .gcno files are missing, damaged or stale", 0 },
        { 0 } };

const struct argp source_argp = { .options = shared_options, .parser = parse_option };

struct patch *
load_patch (void)
{
  g_autoptr (GError) error = NULL;
  struct patch *patch
      = source_options.patch_path ? patch_read (source_options.patch_path, &error) : NULL;
  fail_on (error);
  return patch;
}

struct cp_profile *
load_current_runs (struct loader loader, bool with_edited)
{
  g_autoptr (history_t) history = loader.history = history_new ();
  history->judge_edits_anywhere = true;
  history->keep_edited = with_edited;
  struct cp_profile *profile = load_arguments (loader);
  tell_set_aside (history);
  return profile;
}

struct builds *
place_builds (const struct cp_profile *profile)
{
  struct placement placement = { .prefix_maps = options.prefix_maps };
  placement_read_environment (&placement);
  return builds_new (profile, &(struct build_namer){ gcda_destination, &placement });
}
