/* What the commands that read .gcno files and sources share.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_SOURCES_H
#define TOOL_SOURCES_H

#include "coverage/patch.h"
#include "coverage/units.h"
#include "loading.h"
#include "options.h"

extern struct source_options
{
  struct source_rules rules;
  const char *patch_path;
  bool skips_unusable;
} source_options;

/* For a command's children: --diff, --root, --prefix-map and --skip-unusable.  */
extern const struct argp source_argp;

/* Null without --diff.  */
struct patch *load_patch (void);

/* The runs of the command's arguments that a conversion would use, and if WITH_EDITED those of
   code that has been edited since.  */
struct cp_profile *load_current_runs (struct loader, bool with_edited);

/* PROFILE's units, by where a conversion would put their .gcda files.  */
struct builds *place_builds (const struct cp_profile *profile);

#endif
