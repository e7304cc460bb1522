/* Running a command whose instrumented programs all write one profile, and wait for the tool around
   each append.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_SUPERVISOR_H
#define TOOL_SUPERVISOR_H

#include "output/delivery.h"

/* As in env, timeout and the shell.  */
enum
{
  STATUS_OWN_FAILURE = 125,
  STATUS_CANNOT_RUN = 126,
  STATUS_NOT_FOUND = 127,
  STATUS_SIGNALLED = 128
};

struct supervisor
{
  char *outer_directory, *directory, *profile;
  uint64_t file_time; /* When they were made.  */
  int directory_fd, pipe_fd, signal_fd;
  int caller_fd;     /* To the process that the user waits for.  */
  pid_t command;     /* 0 once it has ended.  */
  int status;        /* Then as a shell gives it.  */
  bool has_children; /* The command or what it left running.  */
};

/* Returns only in a new process, which can outlive this one.  This one passes signals on, and ends
   with the status that the new one exits with or gives to supervisor_release_caller.  */
void supervisor_start (struct supervisor *, char **command);

/* Serve until the command has ended, and then for a few seconds more if it left processes running.
 */
void supervisor_wait (struct supervisor *, struct delivery *);

/* Let the user go on, and serve those processes in the background until they have ended.  */
void supervisor_release_caller (struct supervisor *, int status);
void supervisor_linger (struct supervisor *, struct delivery *);

void supervisor_remove_directory (const struct supervisor *);

#endif
