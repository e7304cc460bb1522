/* The one line that the runtime prints when it fails.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/errno.h>
#include <linux/fcntl.h>
#include <linux/uio.h>

extern void exit (int) CP_OPTIONAL;

static bool exit_wanted;

static const char *
describe_error (int error)
{
  switch (error)
    {
    case EACCES:
      return "Permission denied";
    case EPERM:
      return "Operation not permitted";
    case ENOENT:
      return "No such file or directory";
    case ENOTDIR:
      return "Not a directory";
    case EISDIR:
      return "Is a directory";
    case EROFS:
      return "Read-only file system";
    case ENOSPC:
      return "No space left on device";
    case EDQUOT:
      return "Disk quota exceeded";
    case EFBIG:
      return "File too large";
    case ENOMEM:
      return "Cannot allocate memory";
    case EMFILE:
    case ENFILE:
      return "Too many open files";
    case ENAMETOOLONG:
      return "File name too long";
    case ELOOP:
      return "Too many levels of symbolic links";
    case EIO:
      return "Input/output error";
    default:
      return NULL;
    }
}

static const char *
remedy_for (int error)
{
  if (error == ENOSPC || error == EDQUOT || error == EFBIG)
    return "make room, or set COMPACTPROF_FILE to another place";
  if (error == ENOMEM || error == EMFILE || error == ENFILE)
    return "raise the program's limits with ulimit";
  return "set COMPACTPROF_FILE to a file that this user can write";
}

/* The callers block signals.  */
void
cp_report (const char *action, const char *path, int error, const char *remedy)
{
  cp_consume_signal_of (error);
  /* Every module, and every later flush, would say the same.  */
  static uint64_t last_report;
  uint64_t *last = cp_registry ? &cp_registry->last_report : &last_report;
  uint64_t report = cp_hash (path, __builtin_strlen (path)) + error;
  if (*last == report)
    return;
  *last = report;

  char number[] = "error 000";
  for (int rest = error, i = 8; i >= 6; i--, rest /= 10)
    number[i] = '0' + rest % 10;
  /* A fault in the file's content comes with a remedy, and its errno says nothing.  */
  const char *cause = describe_error (error);
  cause = cause ? cause : remedy ? "" : number;
  const char *parts[] = { "compactprof: cannot ",
                          action,
                          " ",
                          path,
                          ": ",
                          cause,
                          *cause ? "; " : "",
                          remedy ? remedy : remedy_for (error),
                          "\n" };
  struct iovec line[sizeof parts / sizeof *parts];
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    line[i] = (struct iovec){ (void *)parts[i], __builtin_strlen (parts[i]) };

  const struct cp_settings *settings = cp_settings ();
  long file = settings->error_file ? CP_SYSCALL (openat, AT_FDCWD, settings->error_file,
                                                 O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)
                                   : -ENOENT;
  long written = CP_SYSCALL (writev, cp_failed (file) ? 2 : file, line, sizeof line / sizeof *line);
  cp_consume_signal_of (-written);
  if (!cp_failed (file))
    CP_SYSCALL (close, file);
  exit_wanted = settings->exit_at_error;
}

/* GCOV_EXIT_AT_ERROR.  Like libgcov we call exit, so that the program's output is flushed.  */
void
cp_exit_if_asked (void)
{
  if (!exit_wanted)
    return;
  exit_wanted = false;
  if (exit)
    exit (1);
  CP_SYSCALL (exit_group, 1);
}
