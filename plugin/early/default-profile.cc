/* Where a unit's runs go by default, and a warning when -fprofile-use would miss them.  */
#include "default-profile.h"
#include "abi/workflow.h"
extern "C"
{
#include "format/record.h"
}
#include <sys/mman.h>

extern char *mangle_path (const char *);

/* PATH, which is absolute, without "." and "..".  */
static std::string
simplified (const std::string &path)
{
  std::string result;
  for (size_t start = 0, end; start < path.size (); start = end + 1)
    {
      end = std::min (path.find ('/', start), path.size ());
      std::string part = path.substr (start, end - start);
      if (part == "..")
        result.erase (std::min (result.rfind ('/'), result.size ()));
      else if (!part.empty () && part != ".")
        result += "/" + part;
    }
  return result;
}

/* Without a profile directory GCC has stored getpwd's own result there, or nothing.  */
static bool
has_profile_directory ()
{
  return profile_data_prefix && profile_data_prefix != getpwd ();
}

std::string
default_profile_directory ()
{
  if (has_profile_directory ())
    return profile_data_prefix;
  /* A compiler that puts its objects elsewhere runs among the sources, which may be read-only.  */
  std::string here = getpwd (), object = aux_base_name;
  if (!IS_ABSOLUTE_PATH (object.c_str ()))
    object = here + "/" + object;
  if (simplified (object).rfind (simplified (here) + "/", 0) == 0)
    return here;
  return object.substr (0, std::max<size_t> (object.rfind ('/'), 1));
}

/* The file that -fprofile-use reads.  */
static std::string
gcda_path ()
{
  std::string name = aux_base_name;
  if (IS_ABSOLUTE_PATH (name.c_str ()))
    return (profile_data_prefix ? profile_data_prefix : "") + name + ".gcda";

  if (has_profile_directory ())
    {
      name = getpwd () + ("/" + name);
      if (profile_prefix_path && name.rfind (profile_prefix_path, 0) == 0)
        name.erase (0, name.find_first_not_of ('/', strlen (profile_prefix_path)));
      name = mangle_path (name.c_str ());
    }
  return (has_profile_directory () ? profile_data_prefix : getpwd ()) + ("/" + name) + ".gcda";
}

static std::pair<time_t, long>
modified (const struct stat &status)
{
  return { status.st_mtim.tv_sec, status.st_mtim.tv_nsec };
}

/* A conversion that wrote every file leaves a memo of just its time, which any run would follow. */
static bool
ends_with_conversion (const char *bytes, size_t size)
{
  cp_frame frame;
  const size_t memo_size = sizeof frame + sizeof (uint64_t) + 1;
  if (size < memo_size)
    return false;
  memcpy (&frame, bytes + size - memo_size, sizeof frame);
  return memcmp (frame.marker, CP_MARKER, CP_MARKER_SIZE) == 0 && frame.type == CP_MEMO_CONVERTED;
}

/* A profile has the names of its units' .gcda files as they are.  The profile directory may have
   been spelled another way when they were compiled.  */
static bool
has_runs_to_convert (const std::string &profile, size_t size, std::string gcda)
{
  if (has_profile_directory ())
    gcda.erase (0, strlen (profile_data_prefix));
  int fd = open (profile.c_str (), O_RDONLY | O_CLOEXEC);
  void *bytes = mmap (nullptr, size, PROT_READ, MAP_PRIVATE, fd, 0);
  if (fd >= 0)
    close (fd);
  if (bytes == MAP_FAILED)
    return false;
  bool found = !ends_with_conversion (static_cast<char *> (bytes), size)
               && memmem (bytes, size, gcda.data (), gcda.size ());
  munmap (bytes, size);
  return found;
}

void
warn_if_unconverted ()
{
  std::string profile = default_profile_directory () + "/" CP_DEFAULT_PROFILE, gcda = gcda_path ();
  struct stat profile_status, gcda_status;
  if (!symtab->first_function_with_gimple_body () || stat (profile.c_str (), &profile_status) != 0)
    return;
  bool is_missing = stat (gcda.c_str (), &gcda_status) != 0;
  if ((!is_missing && modified (profile_status) <= modified (gcda_status))
      || !has_runs_to_convert (profile, profile_status.st_size, gcda))
    return;
  if (is_missing)
    warning_at (UNKNOWN_LOCATION, OPT_Wmissing_profile,
                "compactprof: %qs has not been converted to %qs; run %<compactprof-convert %s%>",
                profile.c_str (), gcda.c_str (), profile.c_str ());
  else
    warning_at (UNKNOWN_LOCATION, 0,
                "compactprof: %qs is newer than %qs; run %<compactprof-convert %s%>",
                profile.c_str (), gcda.c_str (), profile.c_str ());
}
