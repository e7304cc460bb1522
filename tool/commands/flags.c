/* compactprof flags.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "options.h"
#include "model/report.h"
#include <stdlib.h>

#define PLUGIN "compactprof.so"

enum
{
  KEY_CC = FIRST_OWN_KEY
};

static const char *compiler = "gcc";

static error_t
parse_option (int key, char *argument, struct argp_state *)
{
  if (key != KEY_CC)
    return ARGP_ERR_UNKNOWN;
  compiler = argument;
  return 0;
}

/* A new string: what the compiler prints given ARGUMENTS.  Null if it fails.  */
static char *
ask_compiler (const char *const *arguments)
{

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  /* A path may hold spaces, and so may a command such as "ccache gcc".  */
  if (!g_file_test (compiler, G_FILE_TEST_IS_REGULAR)
      && g_shell_parse_argv (compiler, NULL, &words, NULL))
    g_strv_builder_addv (builder, (const char **)words);
  else
    g_strv_builder_add (builder, compiler);
  g_strv_builder_addv (builder, (const char **)arguments);
  g_auto (GStrv) command = g_strv_builder_end (builder);
  g_autofree char *output = NULL;
  int status;
  if (!g_spawn_sync (NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                     NULL, &output, NULL, &status, NULL))
    fail ("name the compiler with '--cc'", "%s: cannot be run", compiler);
  return status == 0 ? g_strchomp (g_steal_pointer (&output)) : NULL;
}

#define ASK_COMPILER(...) ask_compiler ((const char *const[]){ __VA_ARGS__, NULL })

/* A new string: the flag for the plugin in DIRECTORY, if there is one that the compiler loads.  */
static char *
flag_for (const char *directory)
{
  g_autofree char *relative = g_build_filename (directory, PLUGIN, NULL),
                  *path = g_canonicalize_filename (relative, NULL);
  g_autofree char *flag = g_strconcat ("-fplugin=", path, NULL);
  g_autofree char *output = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                ? ASK_COMPILER (flag, "-fsyntax-only", "-xc", "/dev/null")
                                : NULL;
  return output ? g_steal_pointer (&flag) : NULL;
}

static int
run (void)
{
  g_autofree char *target = ASK_COMPILER ("-dumpmachine"),
                  *version = ASK_COMPILER ("-dumpfullversion");
  g_autofree char *compilers_own = ASK_COMPILER ("-print-file-name=plugin");
  if (!target || !version || !compilers_own)
    fail ("name a GCC with '--cc'", "%s: is not GCC", compiler);
  g_autofree char *self = realpath ("/proc/self/exe", NULL),
                  *beside = g_path_get_dirname (self ?: ".");
  g_autofree char *installed
      = g_build_filename (beside, "../lib/compactprof", target, version, NULL);
  g_autofree char *flag = flag_for (beside) ?: flag_for (installed) ?: flag_for (compilers_own);
  if (!flag)
    fail ("build and install one with 'make GCC=COMPILER install'",
          "%s: there is no build of the plugin for GCC %s on %s", compiler, version, target);

  g_autoptr (json_object) report = json_object_new_object ();
  report_text (report, "flags", flag);
  report_text (report, "plugin", strchr (flag, '=') + 1);
  puts (options.json ? report_json (report) : flag);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "cc", KEY_CC, "CC", 0, "The compiler (default gcc)", 0 }, { 0 } };

const struct command flags_command = {
  .name = "flags",
  .argp = { .options = own_options,
            .parser = parse_option,
            .doc = "Print the compiler flag that loads the plugin.\n"
                   "Its path is absolute, the form that ccache hashes correctly.\v"
                   "Example:\n"
                   "  make CC=gcc-16 CFLAGS=\"$(compactprof flags --cc gcc-16) --coverage\"" },
  .shared_options = OPTIONS_JSON,
  .run = run,
};
