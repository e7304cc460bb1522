/* Some warnings come from what the optimisers make of a function, and markers change that.  Left
   on, they would break -Werror builds that are clean both with libgcov and without profiling.  They
   are turned off after inlining, so whatever GCC finds in the source as written is still reported.
 */
#include "warnings.h"
#include "early/marker.h"

static const char *const optimiser_warnings[] = {
  "Waggressive-loop-optimizations",
  "Warray-bounds",
  "Warray-bounds=",
  "Wclobbered",
  "Wdangling-pointer=",
  "Wformat-overflow=",
  "Wformat-truncation=",
  "Wfree-nonheap-object",
  "Wmaybe-uninitialized",
  "Wnonnull",
  "Wnull-dereference",
  "Wrestrict",
  "Wreturn-local-addr",
  "Wstrict-overflow=",
  "Wstring-compare",
  "Wstringop-overflow=",
  "Wstringop-overread",
  "Wstringop-truncation",
  "Wuninitialized",
  "Wuse-after-free=",
};

void
silence_optimiser_warnings (function *fn)
{
  static bool done;
  if (done || !opt_for_fn (fn->decl, optimize) || !has_markers (fn))
    return;
  done = true;
  /* By name, since not every GCC has them all.  */
  for (const char *name : optimiser_warnings)
    {
      size_t option = find_opt (name, CL_COMMON | CL_LANG_ALL);
      if (option < cl_options_count && strcmp (cl_options[option].opt_text + 1, name) == 0)
        if (void *level = option_flag_var (option, &global_options))
          *static_cast<int *> (level) = 0;
    }
}
