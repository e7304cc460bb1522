/* SPDX-License-Identifier: MIT-0  */
#include "errors.h"
#include "base/decimal.h"
#include "base/hash.h"
#include "confinement.h"
#include "os/file.h"
#include "os/host.h"

extern void exit (int) CP_OPTIONAL;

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

static void
print_line (const struct cp_instance *instance, struct cp_bytes line)
{
  const char *error_file = instance->settings.error_file;
  long fd = error_file ? cp_open (error_file, O_WRONLY | O_CREAT | O_APPEND, 0666) : -ENOENT;
  long written = cp_write (fd < 0 ? 2 : fd, line.data, line.size);
  if (!cp_is_confined (instance->process))
    cp_consume_signal_of (-written);
  if (fd >= 0)
    cp_close (fd);
}

void
cp_report (const struct cp_instance *instance, struct cp_pool *pool, const char *action,
           const char *path, int error, const char *remedy)
{
  /* Every module, and every later flush, would say the same.  */
  struct cp_process *process = instance->process;
  uint64_t report = cp_hash (path, __builtin_strlen (path)) + error;
  if (process->last_report == report)
    return;
  process->last_report = report;
  process->exit_wanted |= instance->settings.exit_at_error;

  /* A fault in the file's content comes with a remedy, and its errno says nothing.  */
  char digits[CP_DECIMAL_SIZE];
  const char *cause = describe_error (error);
  bool numbered = !cause && !remedy;
  const char *parts[] = { "compactprof: cannot ",
                          action,
                          " ",
                          path,
                          ": ",
                          numbered ? "error " : cause,
                          numbered ? cp_decimal (digits, error) : NULL,
                          cause || numbered ? "; " : NULL,
                          remedy ? remedy : remedy_for (error),
                          "\n" };
  uint64_t spare_buffer[64] = { 0 };
  struct cp_pool spare = cp_pool_over (spare_buffer, sizeof spare_buffer);
  struct cp_writer line = { .pool = pool->failed ? &spare : pool };
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    cp_write_bytes (&line, parts[i], cp_text (parts[i]).size);
  print_line (instance, cp_written (&line));
  cp_pool_release (&spare);
}

void
cp_exit_if_asked (struct cp_process *process)
{
  if (!process->exit_wanted)
    return;
  process->exit_wanted = false;
  /* Like libgcov we call exit, so that the program's output is flushed.  */
  if (exit)
    exit (1);
  cp_exit_now (1);
}
