/* compactprof order.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loading.h"
#include "input/names.h"
#include "options.h"
#include "model/sums.h"

enum format
{
  FORMAT_LLD,
  FORMAT_GOLD,
  FORMAT_MOLD
};

static enum format format;

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  if (key != 'f')
    return ARGP_ERR_UNKNOWN;
  format = parse_choice (state, "--format", argument,
                         (const char *const[]){ "lld", "gold", "mold", NULL });
  return 0;
}

static uint64_t
first_run (const struct trained_function *function)
{
  return cp_vector_value (cp_function_vector (function->counts, CP_FIRST_RUN), 0);
}

static int
earliest_first (const void *left, const void *right)
{
  return COMPARE (first_run (left), first_run (right));
}

/* Anything else could pass for a pattern or a command in a linker's input.  */
static bool
is_plain_symbol (const char *symbol)
{
  for (const char *letter = symbol; *letter; letter++)
    if (!g_ascii_isalnum (*letter) && !strchr ("_.$", *letter) && (unsigned char)*letter < 0x80)
      return false;
  return *symbol;
}

static void
append_symbol (GString *text, const char *symbol)
{
  /* Where -ffunction-sections may put a function, but for the cold part of one.  */
  static const char *const prefixes[] = { ".text.", ".text.startup.", ".text.hot.", ".text.exit." };
  if (format == FORMAT_LLD)
    g_string_append_printf (text, "%s\n", symbol);
  else
    for (size_t i = 0; i < G_N_ELEMENTS (prefixes); i++)

      g_string_append_printf (text, format == FORMAT_GOLD ? "%s%s\n" : "    *(\"%s%s\")\n",
                              prefixes[i], symbol);
}

static void
deliver (const char *text)
{
  if (options.output)
    write_text (options.output, text, strlen (text));
  else
    fputs (text, stdout);
}

static int
run (void)
{
  struct cp_profile *profile = load_arguments ((struct loader){ 0 });
  g_autoptr (sums_t) sums = sums_new (profile);
  g_autoptr (json_object) report = json_object_new_object ();
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) text
      = g_string_new (format == FORMAT_MOLD ? "SECTIONS\n{\n  .text.ordered :\n  {\n" : "");
  json_object *rows = report_list (report, "functions");
  report_all_several_builds (report, sums->builds, "using each");
  names_load (profile);

  size_t timed = 0;
  g_array_sort (sums->trained, earliest_first);
  for (EACH_ELEMENT (struct trained_function, function, sums->trained))
    {
      const char *symbol = function_symbol (function->build, function->counts->index);
      timed += first_run (function) > 0;
      if (!first_run (function) || (symbol && !g_hash_table_add (listed, (char *)symbol)))
        continue;
      if (options.json)
        {
          json_object *row = report_row (rows);
          report_function (row, function->build, function->counts->index, function->ident);
          report_count (row, "first_run", first_run (function));
        }
      else if (symbol && is_plain_symbol (symbol))
        append_symbol (text, symbol);
    }
  const char *input = options.arguments->pdata[0];
  if (timed == 0)
    fail ("train a build made with -fprofile-generate; --coverage does not record it",
          "%s: has no first-run order", input);
  if (!options.json && g_hash_table_size (listed) == 0)
    fail ("name the instrumented binary with '--binary'", "%s: no function's name is known", input);
  if (options.json)
    g_string_printf (text, "%s\n", report_json (report));
  else if (format == FORMAT_MOLD)
    g_string_append (text, "  }\n}\n");
  deliver (text->str);
  profile_free (profile);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "format", 'f', "LINKER", 0,
          "lld (default): symbols; gold: sections; mold: a script for 'ld -r'", 0 },
        { 0 } };

const struct command order_command = {
  .name = "order",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "[INPUT...]",
            .doc = "List functions in first-run order, for a linker.\n"
                   "Compile the final build with -ffunction-sections.  mold reads no ordering "
                   "file, so its objects are first joined in order.\v"
                   "Examples:\n"
                   "  compactprof order -o order.txt prof.bin\n"
                   "  gcc -fuse-ld=lld -Wl,--symbol-ordering-file=order.txt *.o\n\n"
                   "  compactprof order -f gold -o order.txt prof.bin\n"
                   "  gcc -fuse-ld=gold -Wl,--section-ordering-file=order.txt *.o\n\n"
                   "  compactprof order -f mold -o order.ld prof.bin\n"
                   "  ld -r --force-group-allocation -T order.ld *.o -o all.ro\n"
                   "  gcc -fuse-ld=mold all.ro" },
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_OUTPUT | OPTIONS_NAMES | OPTIONS_JSON,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
