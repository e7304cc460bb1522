#include "command-line.h"

/* The value in the last option that starts with PREFIX.  */
static std::string
option_value (const char *prefix)
{
  std::string value;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    if (strncmp (save_decoded_options[i].orig_option_with_args_text, prefix, strlen (prefix)) == 0)
      value = save_decoded_options[i].orig_option_with_args_text + strlen (prefix);
  return value;
}

bool
allows_large_data ()
{
  return option_value ("-mcmodel=") == "medium" || option_value ("-mcmodel=") == "large";
}

bool
links_with_mold ()
{
  return option_value ("-fuse-ld=") == "mold";
}
