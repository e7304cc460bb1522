#include "runtime-choice.h"

bool bare_runtime_chosen = CP_BARE_BY_DEFAULT;

const char *
bare_runtime_obstacle ()
{
#ifdef OBJECT_FORMAT_ELF
  return POINTER_SIZE == 32 || POINTER_SIZE == 64
             ? nullptr
             : "the bare runtime needs pointers of 32 or 64 bits";
#else
  return "the bare runtime needs an ELF target";
#endif
}

bool
has_64_bit_atomics ()
{
  bool has = false;
#ifdef HAVE_atomic_compare_and_swapdi
  has |= HAVE_atomic_compare_and_swapdi;
#endif
#ifdef HAVE_sync_compare_and_swapdi
  has |= HAVE_sync_compare_and_swapdi;
#endif
  return has;
}

/* Only the C family's front ends have a variable for this.  */
static bool
is_freestanding ()
{
  bool freestanding = false;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    if (save_decoded_options[i].opt_index == OPT_ffreestanding)
      freestanding = save_decoded_options[i].value;
    else if (save_decoded_options[i].opt_index == OPT_fhosted)
      freestanding = !save_decoded_options[i].value;
  return freestanding;
}

bool
updates_atomically_by_default ()
{
  if (!bare_runtime_chosen)
    return is_freestanding ();
  return flag_profile_update == PROFILE_UPDATE_ATOMIC
         || (flag_profile_update == PROFILE_UPDATE_PREFER_ATOMIC && has_64_bit_atomics ());
}
