/* Change a profile's counts at random.  Usage: perturb SEED INPUT OUTPUT  */
#include <glib.h>

#include "format/profile-read.h"
#include "format/profile-write.h"
#include "abi/sections.h"

/* Mostly by a little, as threads do, and sometimes wildly.  */
static void
perturb (uint64_t *count)
{
  int choice = g_random_int_range (0, 16);
  if (choice < 3)
    *count += g_random_int_range (1, 5);
  else if (choice < 6)
    *count -= MIN (*count, (uint64_t)choice - 2);
  else if (choice == 6)
    *count *= g_random_double_range (0, 3);
}

static void
perturb_vector (struct cp_vector *vector)
{
  for (size_t i = 0; i < vector->length; i++)
    if (cp_kind_rule (vector->kind) == CP_SUM)
      perturb (&vector->values[i]);
    else if (cp_kind_rule (vector->kind) == CP_TOP && vector->values[i])
      {
        struct cp_top *top = cp_vector_site (vector, i);
        perturb (&top->total);
        for (size_t pair = 0; pair < top->length; pair++)
          perturb (&top->pairs[pair].count);
      }
}

int
main (int argc, char **argv)
{
  struct cp_pool pool = { 0 };
  struct cp_profile profile = { .pool = &pool };
  struct cp_read_options options = { 0 };
  char *data;
  size_t size;
  if (argc != 4 || !g_file_get_contents (argv[2], &data, &size, NULL)
      || cp_profile_read (&profile, (struct cp_bytes){ (void *)data, size }, &options) != CP_OK)
    return 1;

  CP_FOR_EACH (struct cp_group, group, &profile.groups)
    CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
      {
        /* The order of functions depends on the build directory's name.  */
        g_random_set_seed (cp_mix (function->index) + atoi (argv[1]));
        for (struct cp_vector *vector = function->vectors; vector; vector = vector->next)
          perturb_vector (vector);
      }

  struct cp_writer out = { .pool = &pool };
  return !cp_profile_write (&out, &profile)
         || !g_file_set_contents (argv[3], (const char *)out.data, out.size, NULL);
}
