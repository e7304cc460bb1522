#include "command-line.h"

/* The value in the last option that starts with PREFIX.  */
static std::string
option_value (std::string_view prefix)
{
  std::string value;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    if (std::string_view text = save_decoded_options[i].orig_option_with_args_text;
        text.starts_with (prefix))
      value = text.substr (prefix.size ());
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
