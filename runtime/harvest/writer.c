/* SPDX-License-Identifier: MIT-0  */
#include "writer.h"
#include "base/decimal.h"
#include "base/hash.h"

#define STATUS_SIZE 512

/* Counted from the one after the command's name.  */
enum
{
  STATE_FIELD = 1,
  THREADS_FIELD = 18,
  START_TIME_FIELD = 20
};

static uint64_t
hash_of_text (cp_proc_reader *read_proc, const char *path, bool is_link)
{
  char text[64];
  size_t size = read_proc (path, is_link, text, sizeof text);
  return size ? cp_hash (text, size) : 0;
}

/* 0 if the process has ended, even if nobody has waited for it yet.  */
static uint64_t
start_time_in (cp_proc_reader *read_proc, const char *path)
{
  char text[STATUS_SIZE];
  size_t size = read_proc (path, false, text, sizeof text), at = size;
  while (at > 0 && text[at - 1] != ')')
    at--;
  uint64_t threads = 0, start_time = 0;
  bool is_zombie = false;
  for (unsigned field = 0; at < size; at++)
    if (text[at] == ' ')
      field++;
    else if (field == STATE_FIELD)
      is_zombie = text[at] == 'Z';
    else if (field == THREADS_FIELD)
      threads = threads * 10 + text[at] - '0';
    else if (field == START_TIME_FIELD)
      start_time = start_time * 10 + text[at] - '0';
  return !size || (is_zombie && threads <= 1) ? 0 : start_time + 1;
}

/* In a pid namespace with no /proc of its own, our numbers name other processes.  */
static bool
proc_knows_us_as (cp_proc_reader *read_proc, uint64_t pid)
{
  char text[CP_DECIMAL_SIZE], digits[CP_DECIMAL_SIZE];
  size_t size = read_proc ("/proc/self", true, text, sizeof text);
  return cp_bytes_compare ((struct cp_bytes){ (const unsigned char *)text, size },
                           cp_text (cp_decimal (digits, pid)))
         == 0;
}

struct cp_process_identity
cp_own_identity (cp_proc_reader *read_proc, uint64_t pid)
{
  return (struct cp_process_identity){
    .boot = hash_of_text (read_proc, "/proc/sys/kernel/random/boot_id", false),
    .pid_namespace = hash_of_text (read_proc, "/proc/self/ns/pid", true),
    .pid = pid,
    .start_time
    = proc_knows_us_as (read_proc, pid) ? start_time_in (read_proc, "/proc/self/stat") : 0
  };
}

bool
cp_writer_may_live (cp_proc_reader *read_proc, uint64_t own_pid,
                    const struct cp_process_identity *writer)
{
  if (!writer->pid)
    return false;
  struct cp_process_identity own = cp_own_identity (read_proc, own_pid);
  if (!own.start_time || !writer->start_time || !own.pid_namespace || own.boot != writer->boot
      || own.pid_namespace != writer->pid_namespace)
    return true;
  char digits[CP_DECIMAL_SIZE], path[sizeof "/proc//stat" + CP_DECIMAL_SIZE] = "/proc/";
  const char *pid = cp_decimal (digits, writer->pid);
  size_t length = __builtin_strlen (pid);
  __builtin_memcpy (path + sizeof "/proc/" - 1, pid, length);
  __builtin_memcpy (path + sizeof "/proc/" - 1 + length, "/stat", sizeof "/stat");
  return start_time_in (read_proc, path) == writer->start_time;
}
