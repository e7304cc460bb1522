/* compactprof scale.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loading.h"
#include "options.h"
#include "model/sums.h"
#include "flow/transform.h"

static long double factor;
static uint64_t wanted_maximum;

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  if (key == 's')
    factor = parse_factor (state, "--scale", argument);
  else if (key == 'n')
    wanted_maximum = parse_count (state, "--normalize", argument, 1);
  else if (key == ARGP_KEY_END && !factor == !wanted_maximum)
    argp_error (state, "give either '-s FACTOR' or '-n MAX'");
  else
    return ARGP_ERR_UNKNOWN;
  return 0;
}

static int
run (void)
{
  claim_output (options.output);
  struct cp_profile *input = load_arguments ((struct loader){ .keep_labels = true }),
                    *scaled = profile_new ();
  g_autoptr (json_object) report = json_object_new_object ();
  g_autoptr (sums_t) sums = sums_new (input);
  report_all_several_builds (report, sums->builds, "scaling each");
  if (wanted_maximum)
    {
      uint64_t largest = cp_counts_largest_arc (&sums->counts);
      if (largest == 0)
        fail (NULL, "%s: has no arc count to normalize", (char *)options.arguments->pdata[0]);
      factor = (long double)wanted_maximum / largest;
    }
  size_t adjusted = add_scaled (scaled, input, factor);
  write_output (scaled);
  output_summary (scaled, report, adjusted);
  profile_free (scaled);
  profile_free (input);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "scale", 's', "FACTOR", 0, "Multiply by FACTOR: 3, 0.25 or 1/3", 0 },
        { "normalize", 'n', "MAX", 0, "Scale so that the largest arc count is MAX", 0 },
        { "normalise", 0, NULL, OPTION_ALIAS | OPTION_HIDDEN, NULL, 0 },
        { 0 } };

const struct command scale_command = {
  .name = "scale",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "-o OUT (-s FACTOR | -n MAX) INPUT...",
            .doc = "Multiply or normalize a profile's counts.\n"
                   "Counts are rounded so that GCC accepts them and code that ran stays run.\v"
                   "Examples:\n"
                   "  compactprof scale -o half.bin -s 1/2 prof.bin\n"
                   "  compactprof scale -o even.bin -n 1000000 prof.bin" },
  .shared_options = OPTIONS_INPUT | OPTIONS_NEED_OUTPUT | OPTIONS_SUMMARY,
  .min_arguments = 1,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
