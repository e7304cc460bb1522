/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loading.h"
#include "failure.h"
#include "input/trees.h"
#include "options.h"
#include "output/output.h"

struct loader
configured_loader (struct loader loader)
{
  if (!loader.labels)
    loader.labels = options.labels;
  loader.skip_damaged = options.skip_damaged;
  loader.named_paths = options.arguments;
  return loader;
}

struct cp_profile *
load_paths (struct loader loader, char *const *paths, size_t count)
{
  g_autoptr (GError) error = NULL;
  struct cp_profile *profile = read_inputs (configured_loader (loader), paths, count, &error);
  fail_on (error);
  return profile;
}

struct cp_profile *
load_arguments (struct loader loader)
{
  struct cp_profile *profile
      = load_paths (loader, (char **)options.arguments->pdata, options.arguments->len);
  unify_tree_names (&profile, 1);
  return profile;
}

void
claim_output (const char *path)
{
  g_autoptr (GError) error = NULL;
  output_claim (path, &error);
  fail_on (error);
}

void
write_output (struct cp_profile *profile)
{
  g_autoptr (GError) error = NULL;
  output_profile (profile, &error);
  fail_on (error);
}
