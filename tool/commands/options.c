/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "options.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>

constexpr int DEFAULT_TOP = 10;

struct options options;

enum
{
  KEY_SKIP_DAMAGED = 0x100,
  KEY_ALL_RUNS,
  KEY_JSON,
  KEY_PREFIX_MAP,
  KEY_TOP
};

static const struct
{
  unsigned group;
  struct argp_option option;
} shared_options[] = {
  { OPTIONS_SELECT,
    { "label", 'l', "GLOB", 0, "Use only runs whose label matches (repeatable)", 0 } },
  { OPTIONS_SELECT,
    { "all-runs", KEY_ALL_RUNS, NULL, 0, "Use runs that were set aside too, as by 'lcov -z'", 0 } },
  { OPTIONS_DAMAGE,
    { "skip-damaged", KEY_SKIP_DAMAGED, NULL, 0, "Use what is whole in damaged inputs", 0 } },
  { OPTIONS_LIST,
    { "inputs-from", 'T', "FILE", 0,
      "Read more inputs from FILE, one to a line; - is standard input", 0 } },
  { OPTIONS_OUTPUT, { "output", 'o', "OUT", 0, "Write to OUT, replacing it atomically", 0 } },
  { OPTIONS_PLACE,
    { "output-dir", 'd', "DIR", 0, "Write each .gcda file to its path below DIR", 0 } },
  { OPTIONS_PLACE,
    { "prefix-map", KEY_PREFIX_MAP, "OLD=NEW", 0,
      "Write to directory NEW what was meant for OLD (repeatable)", 0 } },
  { OPTIONS_PAIR,
    { "second-label", 'L', "GLOB", 0, "Select B's runs by this, not by --label (repeatable)", 0 } },
  { OPTIONS_NAMES,
    { "binary", 'b', "FILE", 0, "Take function names from FILE too (repeatable)", 0 } },
  { OPTIONS_TOP,
    { "top", KEY_TOP, "N", 0,
      "List N rows of each ranking, or all for 0 (default " G_STRINGIFY (DEFAULT_TOP) ")", 0 } },
  { OPTIONS_QUIET, { "quiet", 'q', NULL, 0, "Print only warnings and errors", 0 } },
  { OPTIONS_JSON, { "json", KEY_JSON, NULL, 0, "Report in JSON", 0 } },
};

guint64
parse_count (const struct argp_state *state, const char *option, const char *text, guint64 least)
{
  guint64 count = 0;
  if (!g_ascii_string_to_unsigned (text, 10, least, G_MAXINT64, &count, NULL))
    argp_error (state, "%s takes a whole number from %" G_GUINT64_FORMAT ", not '%s'", option,
                least, text);
  return count;
}

long double
parse_factor (const struct argp_state *state, const char *option, const char *text)
{
  char *end;
  long double factor = strtold (text, &end);
  if (*end == '/' && factor > 0)
    factor /= strtold (end + 1, &end);
  if (*end || !isfinite (factor) || factor <= 0)
    argp_error (state, "%s takes a positive number such as 3, 0.25 or 1/3, not '%s'", option, text);
  return factor;
}

void
add_prefix_map (const struct argp_state *state, char *text)
{
  if (!strchr (text, '=') || *text == '=')
    argp_error (state, "--prefix-map takes OLD=NEW, not '%s'", text);
  g_ptr_array_add (options.prefix_maps, text);
}

size_t
parse_choice (const struct argp_state *state, const char *option, const char *text,
              const char *const *choices)
{
  for (size_t i = 0; choices[i]; i++)
    if (g_str_equal (text, choices[i]))
      return i;
  argp_error (state, "%s takes one of %s; not '%s'", option, g_strjoinv (", ", (char **)choices),
              text);
  return 0;
}

static void
read_input_list (const char *path)
{
  FILE *list = g_str_equal (path, "-") ? stdin : fopen (path, "r");
  if (!list)
    fail_system ("read", path);
  g_autofree char *line = NULL;
  size_t capacity = 0, found = 0;
  for (ssize_t length; (length = getline (&line, &capacity, list)) >= 0;)
    {
      if (strlen (line) != (size_t)length)
        fail ("give one path to a line, as UTF-8", "%s: is not a list of inputs", path);
      while (length > 0 && strchr ("\r\n", line[length - 1]))
        line[--length] = '\0';
      /* Blanks at either end are part of a name only if there is such a file.  */
      if (!g_file_test (line, G_FILE_TEST_EXISTS) && !*g_strstrip (line))
        continue;
      g_ptr_array_add (options.arguments, g_strdup (line));
      found++;
    }
  if (ferror (list))
    fail_system ("read", path);
  if (found == 0)
    fail (NULL, "%s: lists no input", path);
  fclose (list);
}

static const struct command *current;

static void
check_arguments (const struct argp_state *state)
{
  if (options.arguments->len < current->min_arguments)
    argp_error (state, "too few arguments");
  if (options.arguments->len > current->max_arguments)
    argp_error (state, "too many arguments");
  if ((current->shared_options & OPTIONS_NEED_OUTPUT) == OPTIONS_NEED_OUTPUT && !options.output)
    argp_error (state, "no output; name one with '-o OUT'");
  if (options.arguments->len == 0 && current->max_arguments > 0)
    g_ptr_array_add (options.arguments, ".");
}

static error_t
parse_shared_option (int key, char *argument, struct argp_state *state)
{
  switch (key)
    {
    case 'l':
      g_ptr_array_add (options.labels, argument);
      break;
    case 'L':
      g_ptr_array_add (options.second_labels, argument);
      break;
    case 'd':
      if (!*argument)
        argp_error (state, "--output-dir takes a directory");
      options.output_directory = argument;
      break;
    case KEY_PREFIX_MAP:
      add_prefix_map (state, argument);
      break;
    case 'b':
      g_ptr_array_add (options.binaries, argument);
      break;
    case 'T':
      read_input_list (argument);
      break;
    case 'o':
      options.output = argument;
      break;
    case 'q':
      options.quiet = true;
      break;
    case KEY_SKIP_DAMAGED:
      options.skip_damaged = true;
      break;
    case KEY_ALL_RUNS:
      options.all_runs = true;
      break;
    case KEY_JSON:
      options.json = true;
      break;
    case KEY_TOP:
      options.top = parse_count (state, "--top", argument, 0) ?: G_MAXSIZE;
      options.top_is_given = true;
      break;
    case ARGP_KEY_ARG:
      g_ptr_array_add (options.arguments, argument);
      while (current->ends_with_command && state->next < state->argc)
        g_ptr_array_add (options.arguments, state->argv[state->next++]);
      break;
    case ARGP_KEY_END:
      check_arguments (state);
      break;
    default:
      return ARGP_ERR_UNKNOWN;
    }
  return 0;
}

void
parse_command_line (const struct command *command, int argc, char **argv)
{
  current = command;
  options = (struct options){ .arguments = g_ptr_array_new (),
                              .labels = g_ptr_array_new (),
                              .second_labels = g_ptr_array_new (),
                              .prefix_maps = g_ptr_array_new (),
                              .binaries = g_ptr_array_new (),
                              .top = DEFAULT_TOP };
  struct argp_option chosen[G_N_ELEMENTS (shared_options) + 1] = { 0 }, *next = chosen;
  for (size_t i = 0; i < G_N_ELEMENTS (shared_options); i++)
    if (command->shared_options & shared_options[i].group)
      *next++ = shared_options[i].option;
  const struct argp shared = { .options = chosen, .parser = parse_shared_option };
  const struct argp_child children[]
      = { { .argp = &shared }, { .argp = command->more_options }, { 0 } };
  struct argp argp = command->argp;
  argp.children = children;
  if (argp_parse (&argp, argc, argv, ARGP_IN_ORDER, NULL, NULL) != 0)
    exit (STATUS_USAGE);
}
