/* Choosing the subcommand.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "base/pool.h"
#include "commands/options.h"
#include <errno.h>
#include <locale.h>
#include <unistd.h>

#define PROGRAM "compactprof"

const char *argp_program_version
    = PROGRAM " " VERSION "\n"
              "License GPLv3+: GNU GPL version 3 or later.\n"
              "This is free software: you are free to change and redistribute it.\n"
              "There is NO WARRANTY, to the extent permitted by law.";

static const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands/commands.def"
#undef COMMAND
};

/* The tool's pools never run out of memory: the program ends instead.  */
void *
cp_map_memory (size_t size)
{
  void *memory = calloc (1, size);
  if (!memory)
    fail (NULL, "out of memory");
  return memory;
}

void
cp_unmap_memory (void *memory, size_t)
{
  free (memory);
}

struct choice
{
  const struct command *command;
  int position;
};

static error_t
parse_command_name (int key, char *argument, struct argp_state *state)
{
  struct choice *choice = state->input;
  if (key == ARGP_KEY_NO_ARGS)
    argp_error (state, "no command given");
  if (key != ARGP_KEY_ARG)
    return ARGP_ERR_UNKNOWN;
  for (size_t i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argument, commands[i]->name))
      *choice = (struct choice){ commands[i], state->next - 1 };
  if (!choice->command)
    argp_error (state, "unknown command '%s'", argument);
  state->next = state->argc;
  return 0;
}

static struct choice
choose_command (int argc, char **argv)
{
  g_autoptr (GString) help
      = g_string_new ("Convert, combine and inspect GCC profiles.\vCommands:\n");
  for (size_t i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (help, "  %-10s %.*s\n", commands[i]->name,
                            (int)strcspn (commands[i]->argp.doc, "\n\v") - 1,
                            commands[i]->argp.doc);
  g_string_append (help,
                   "\nExample:\n"
                   "  ./app; compactprof convert prof.bin; gcc -O2 -fprofile-use -c *.c\n\n"
                   "'compactprof COMMAND --help' describes one command.\n"
                   "Exit status: 0 done, 1 failed, 2 bad usage, 3 conversion would lose counts, "
                   "4 coverage is under --fail-under.");
  const struct argp argp
      = { .parser = parse_command_name, .args_doc = "COMMAND [ARGUMENT...]", .doc = help->str };
  struct choice choice = { 0 };
  argp_parse (&argp, argc, argv, ARGP_IN_ORDER, NULL, &choice);
  return choice;
}

int
main (int argc, char **argv)
{
  argp_err_exit_status = STATUS_USAGE;
  setlocale (LC_CTYPE, ""); /* So that '?' in a pattern matches one letter.  */
  struct choice choice = { &convert_command, 0 };
  if (!g_str_has_suffix (argv[0], "-convert"))
    {
      argv[0] = PROGRAM;
      choice = choose_command (argc, argv);
      argv[choice.position] = g_strconcat (PROGRAM " ", choice.command->name, NULL);
    }
  else
    argv[0] = PROGRAM "-convert";
  parse_command_line (choice.command, argc - choice.position, argv + choice.position);
  int status = choice.command->run ();
  if (fflush (stdout) != 0 || ferror (stdout))
    fail_system ("write", "standard output");
  return status;
}
