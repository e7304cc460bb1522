/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "draining.h"
#include "input/inputs.h"
#include "model/lots.h"
#include "output.h"

/* Side files and the index rely on the descriptions, so those stay.  */
static bool
replace_by_descriptions (const struct cp_profile *profile, GError **error)
{
  struct cp_profile *rest = profile_new ();
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    profile_copy_module (rest, profile, module);
  bool replaced = output_profile (rest, error);
  profile_free (rest);
  return replaced;
}

struct cp_profile *
drain_profile (const char *path, bool skip_damaged, GError **error)
{
  struct cp_profile *profile = NULL;
  if (output_claim (path, error))
    profile = read_inputs ((struct loader){ .keep_labels = true, .skip_damaged = skip_damaged },
                           (char **)&path, 1, error);
  if (profile && !replace_by_descriptions (profile, error))
    g_clear_pointer (&profile, profile_free);
  output_release ();
  return profile;
}
