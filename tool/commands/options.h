/* Subcommands, and the options that several of them share.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include "failure.h"
#include <argp.h>

extern struct options
{
  GPtrArray *arguments;
  GPtrArray *labels;        /* Patterns; empty selects every run.  */
  GPtrArray *second_labels; /* The same for the second of two profiles.  */
  GPtrArray *binaries;
  GPtrArray *prefix_maps; /* Of "OLD=NEW".  */
  const char *output, *output_directory;
  size_t top;
  bool top_is_given;
  bool all_runs, skip_damaged, json, quiet;
} options;

/* Groups of shared options.  */
enum
{
  OPTIONS_SELECT = 1, /* --label, --all-runs */
  OPTIONS_LIST = 2,   /* --inputs-from */
  OPTIONS_OUTPUT = 4, /* --output */
  OPTIONS_NAMES = 8,  /* --binary */
  OPTIONS_TOP = 16,   /* --top */
  OPTIONS_QUIET = 32, /* --quiet */
  OPTIONS_JSON = 64,
  OPTIONS_PLACE = 256,     /* --output-dir, --prefix-map */
  OPTIONS_PAIR = 512,      /* --second-label */
  OPTIONS_DAMAGE = 0x8000, /* --skip-damaged */
  OPTIONS_INPUT = OPTIONS_SELECT | OPTIONS_DAMAGE,
  OPTIONS_NEED_OUTPUT = 128 | OPTIONS_OUTPUT,
  OPTIONS_SUMMARY = OPTIONS_QUIET | OPTIONS_JSON
};

/* Keys of a command's own long options start here.  */
constexpr int FIRST_OWN_KEY = 0x200;
constexpr unsigned ANY_NUMBER = G_MAXUINT;

struct command
{
  const char *name;
  struct argp argp;                /* Its doc starts with a sentence for the list of commands.  */
  const struct argp *more_options; /* May be null.  */
  unsigned shared_options;
  unsigned min_arguments, max_arguments;
  bool ends_with_command; /* Options stop at the first argument.  */
  int (*run) (void);
};

#define COMMAND(name) extern const struct command name##_command;
#include "commands.def"
#undef COMMAND

/* Fills in options and the command's own.  With no argument where none is needed, gives ".".  */
void parse_command_line (const struct command *, int argc, char **argv);

/* Each ends the program if TEXT is not what OPTION takes.  */
guint64 parse_count (const struct argp_state *, const char *option, const char *text,
                     guint64 least);
long double parse_factor (const struct argp_state *, const char *option, const char *text);
void add_prefix_map (const struct argp_state *, char *text);
size_t parse_choice (const struct argp_state *, const char *option, const char *text,
                     const char *const *choices);

#endif
