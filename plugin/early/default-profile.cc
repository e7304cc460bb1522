/* Where a unit's runs go by default, and a warning when -fprofile-use would miss them.  */
#include "passes.h"

extern char *mangle_path (const char *);

std::string
default_profile_directory ()
{
  return profile_data_prefix ? profile_data_prefix : getpwd ();
}

/* The file that -fprofile-use reads.  */
static std::string
gcda_path ()
{
  std::string name = aux_base_name;
  if (IS_ABSOLUTE_PATH (name.c_str ()))
    return (profile_data_prefix ? profile_data_prefix : "") + name + ".gcda";

  /* Without a profile directory GCC has stored getpwd's own result there.  */
  if (profile_data_prefix && profile_data_prefix != getpwd ())
    {
      name = getpwd () + ("/" + name);
      if (profile_prefix_path && name.rfind (profile_prefix_path, 0) == 0)
        name.erase (0, name.find_first_not_of ('/', strlen (profile_prefix_path)));
      name = mangle_path (name.c_str ());
    }
  return default_profile_directory () + "/" + name + ".gcda";
}

static std::pair<time_t, long>
modified (const struct stat &status)
{
  return { status.st_mtim.tv_sec, status.st_mtim.tv_nsec };
}

void
warn_if_unconverted ()
{
  std::string profile = default_profile_directory () + "/prof.bin", gcda = gcda_path ();
  struct stat profile_status, gcda_status;
  if (!symtab->first_function_with_gimple_body () || stat (profile.c_str (), &profile_status) != 0)
    return;
  if (stat (gcda.c_str (), &gcda_status) != 0)
    warning_at (UNKNOWN_LOCATION, OPT_Wmissing_profile,
                "compactprof: %qs has not been converted to %qs; run %<compactprof-convert %s%>",
                profile.c_str (), gcda.c_str (), profile.c_str ());
  else if (modified (profile_status) > modified (gcda_status))
    warning_at (UNKNOWN_LOCATION, 0,
                "compactprof: %qs is newer than %qs; run %<compactprof-convert %s%>",
                profile.c_str (), gcda.c_str (), profile.c_str ());
}
