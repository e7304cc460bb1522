/* compactprof order.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "input/names.h"
#include "inspection.h"
#include "loading.h"

enum format
{
  FORMAT_LLD,
  FORMAT_GOLD,
  FORMAT_MOLD,
  FORMAT_SCRIPT
};

static enum format format;

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  if (key != 'f')
    return ARGP_ERR_UNKNOWN;
  format = parse_choice (state, "--format", argument,
                         (const char *const[]){ "lld", "gold", "mold", "script", NULL });
  return 0;
}

/* Each module numbers its own first runs, so those of different modules cannot be compared.  */
struct first_run
{
  const char *module;
  bool is_library;
  uint64_t number;
  const struct build *build;
  uint32_t index, ident;
};

static int
by_module_then_number (const void *left, const void *right)
{
  const struct first_run *a = left, *b = right;
  return COMPARE (a->is_library, b->is_library) ?: strcmp (a->module, b->module) ?: COMPARE (a->number, b->number);
}

static GArray *
find_first_runs (const struct cp_profile *profile, const struct builds *builds)
{
  GArray *runs = g_array_new (false, false, sizeof (struct first_run));
  for (EACH (struct build, build, builds->all))
    {
      g_autofree struct cp_function_shape *shapes = descriptor_shapes (&build->descriptor);
      for (EACH_ELEMENT (struct part, part, build->parts))
        {
          const char *module = module_path_of (profile, part->group);
          struct first_run run
              = { module,
                  cp_bytes_compare (cp_text (module), part->group->run.program) != 0,
                  cp_vector_value (cp_function_vector (part->function, CP_FIRST_RUN), 0),
                  build,
                  part->function->index,
                  shapes[part->function->index].ident };
          if (run.number > 0)
            g_array_append_val (runs, run);
        }
    }
  g_array_sort (runs, by_module_then_number);
  return runs;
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

/* GCC names a clone NAME.constprop.0, NAME.isra.0 and so on, after the profile is made.  */
static void
append_sections (GString *text, const char *prefix, const char *symbol)
{
  static const char *const any_clone[] = { "", ".*", NULL };
  /* For these, ".text.NAME.*" would take in other functions.  */
  static const char *const section_names[] = { "startup", "hot", "exit", "unlikely", NULL };
  static const char *const each_clone[]
      = { "", ".constprop.*", ".isra.*", ".part.*", ".lto_priv.*", NULL };
  /* A script's patterns cannot be quoted, and then end at any letter that is not ASCII.  */
  g_autofree char *pattern = g_strdup (symbol);
  for (char *letter = pattern; *letter; letter++)
    *letter = g_ascii_isgraph (*letter) ? *letter : '?';
  for (const char *const *suffix = g_strv_contains (section_names, symbol) ? each_clone : any_clone;
       *suffix; suffix++)
    if (format == FORMAT_GOLD)
      g_string_append_printf (text, "%s%s%s\n", prefix, symbol, *suffix);
    else if (**suffix)
      g_string_append_printf (text, "    *(%s%s%s)\n", prefix, pattern, *suffix);
    else
      g_string_append_printf (text, "    *(\"%s%s\")\n", prefix, symbol);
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
      append_sections (text, prefixes[i], symbol);
}

/* Each function is listed where it comes first.  */
static void
list_functions (const GArray *runs, GString *text, json_object *rows)
{
  struct cp_pool pool = { 0 };
  struct cp_table listed = { 0 };
  for (EACH_ELEMENT (struct first_run, run, runs))
    {
      const char *symbol = function_symbol (run->build, run->index);
      size_t before = listed.count;
      cp_table_get (&listed, &pool, symbol ? string_hash (symbol) : run->build->signature,
                    symbol ? 0 : run->index, KEY_ONLY);
      if (listed.count > before && options.json)
        {
          json_object *row = report_row (rows);
          report_function (row, run->build, run->index, run->ident);
          report_text (row, "module", run->module);
          report_count (row, "first_run", run->number);
        }
      else if (listed.count > before && symbol && is_plain_symbol (symbol))
        append_symbol (text, symbol);
    }
  cp_pool_release (&pool);
}

static void
deliver (GString *text, json_object *report)
{
  if (options.json)
    g_string_printf (text, "%s\n", report_json (report));
  else if (text->len == 0)
    fail ("name the instrumented binary with '--binary'", "%s: no function's name is known",
          (char *)options.arguments->pdata[0]);
  else if (format >= FORMAT_MOLD)
    g_string_append (g_string_prepend (text, "SECTIONS\n{\n  .text.ordered :\n  {\n"),
                     format == FORMAT_MOLD ? "  }\n}\n" : "  }\n}\nINSERT BEFORE .text;\n");
  if (options.output)
    write_text (options.output, text->str, text->len);
  else
    fputs (text->str, stdout);
}

static int
run (void)
{
  struct cp_profile *profile = load_arguments ((struct loader){ 0 });
  keep_modules_in_scope (profile);
  load_names (profile);
  keep_files_in_scope (profile, true);
  struct builds *builds = builds_new (profile, NULL);
  g_autoptr (json_object) report = json_object_new_object ();
  report_all_several_builds (report, builds, "using each");

  g_autoptr (GArray) runs = find_first_runs (profile, builds);
  if (runs->len == 0)
    fail ("train a build made with -fprofile-generate; --coverage does not record it",
          "%s: has no first-run order", (char *)options.arguments->pdata[0]);
  const struct first_run *all = (void *)runs->data;
  if (!g_str_equal (all[0].module, all[runs->len - 1].module))
    note ("listing one module after another; '--module' gives the order of one alone");
  g_autoptr (GString) text = g_string_new (NULL);
  list_functions (runs, text, report_list (report, "functions"));
  deliver (text, report);
  builds_free (builds);
  profile_free (profile);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "format", 'f', "LINKER", 0,
          "lld (default): symbols; gold: sections; mold: a script for 'ld -r'; script: one for GNU "
          "ld and lld",
          0 },
        { 0 } };

const struct command order_command = {
  .name = "order",
  .argp
  = { .options = own_options,
      .parser = parse_option,
      .args_doc = "[INPUT...]",
      .doc = "List functions in first-run order, for a linker.\n"
             "Compile the final build with -ffunction-sections.  A list of symbols cannot name "
             "the clones that GCC will make; the other formats place them too.  mold reads no "
             "ordering file, so its objects are first joined in order.\v"
             "Examples:\n"
             "  compactprof order -f script -o order.ld --module app prof.bin\n"
             "  gcc -Wl,-T,order.ld *.o\n\n"
             "  compactprof order -o order.txt prof.bin\n"
             "  gcc -fuse-ld=lld -Wl,--symbol-ordering-file=order.txt *.o\n\n"
             "  compactprof order -f gold -o order.txt prof.bin\n"
             "  gcc -fuse-ld=gold -Wl,--section-ordering-file=order.txt *.o\n\n"
             "  compactprof order -f mold -o order.ld prof.bin\n"
             "  ld -r --force-group-allocation -T order.ld *.o -o all.ro\n"
             "  gcc -fuse-ld=mold all.ro" },
  .more_options = &scope_argp,
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_OUTPUT | OPTIONS_NAMES | OPTIONS_JSON,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
