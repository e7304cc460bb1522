/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "inspection.h"
#include "input/names.h"

struct scope scope;

enum
{
  KEY_FILE = 0x300,
  KEY_MODULE
};

static error_t
parse_option (int key, char *argument, struct argp_state *)
{
  if (key == ARGP_KEY_INIT)
    scope = (struct scope){ g_ptr_array_new (), g_ptr_array_new () };
  else if (key == KEY_FILE || key == KEY_MODULE)
    g_ptr_array_add (key == KEY_FILE ? scope.files : scope.modules, argument);
  else
    return ARGP_ERR_UNKNOWN;
  return 0;
}

static const struct argp_option scope_options[] = {
  { "file", KEY_FILE, "GLOB", 0, "Use only functions in matching source files (repeatable)", 0 },
  { "module", KEY_MODULE, "GLOB", 0, "Use only matching programs and libraries (repeatable)", 0 },
  { 0 }
};

const struct argp scope_argp = { .options = scope_options, .parser = parse_option };

void
load_names (const struct cp_profile *profile)
{
  g_autoptr (GError) error = NULL;
  names_load (profile, options.binaries, &error);
  fail_on (error);
}

void
keep_modules_in_scope (struct cp_profile *profile)
{
  g_autoptr (GError) error = NULL;
  narrow_to_modules (profile, &scope, &error);
  fail_on (error);
}

void
keep_files_in_scope (struct cp_profile *profile, bool ignores_labels)
{
  g_autoptr (GError) error = NULL;
  narrow_to_files (profile, &scope, ignores_labels, &error);
  fail_on (error);
}

size_t
list_limit (void)
{
  return options.top_is_given ? options.top : G_MAXSIZE;
}
