/* The environment and the profile's path, settled at start: the program may later change its
   directory, or clear or overwrite its environment.  SPDX-License-Identifier: MIT-0  */
#include "format/descriptor.h"
#include "runtime.h"
#include <linux/auxvec.h>
#include <linux/fcntl.h>
#include <linux/limits.h>
#include <linux/utsname.h>

extern char **environ CP_OPTIONAL;
extern unsigned long getauxval (unsigned long) CP_OPTIONAL;

/* Stands for the process id in settled text, since a forked child has its own.  No path that the
   kernel takes can hold it.  */
#define CP_PID_MARK '\0'

static struct
{
  bool done, secure;
  struct cp_settings options;
  struct cp_bytes path, variables;
  bool names_need_pid;
  struct cp_pool pool;
} settled;

/* Enough for usual settings, so that a library leaves nothing behind when it is unloaded.  */
static uint64_t settled_buffer[512] CP_LARGE;

static bool
starts_with (const char *text, struct cp_bytes prefix)
{
  for (size_t i = 0; i < prefix.size; i++)
    if (text[i] != (char)prefix.data[i])
      return false;
  return true;
}

static const char *
variable_named (struct cp_bytes name)
{
  if (settled.secure || !&environ || !environ)
    return NULL;
  for (char **entry = environ; *entry; entry++)
    if (starts_with (*entry, name) && (*entry)[name.size] == '=')
      return *entry + name.size + 1;
  return NULL;
}

/* Null if it is empty.  */
static const char *
variable (const char *name)
{
  const char *value = variable_named (cp_text (name));
  return value && *value ? value : NULL;
}

static void
put_text (struct cp_writer *to, const char *text)
{
  cp_write_bytes (to, text, text ? __builtin_strlen (text) : 0);
}

static void
put_char (struct cp_writer *to, char character)
{
  cp_write_bytes (to, &character, 1);
}

static void
put_pid (struct cp_writer *to)
{
  char digits[20], *first = digits + sizeof digits;
  for (unsigned long pid = cp_process.pid; pid; pid /= 10)
    *--first = '0' + pid % 10;
  cp_write_bytes (to, first, digits + sizeof digits - first);
}

static const char *
executable_path (struct cp_pool *pool)
{
  char *path = cp_pool_allocate (pool, PATH_MAX);
  if (path && CP_SYSCALL (readlinkat, AT_FDCWD, "/proc/self/exe", path, PATH_MAX - 1) > 0)
    return path;
  return getauxval ? (const char *)getauxval (AT_EXECFN) : NULL;
}

/* Puts the working directory and a slash, unless PATH is absolute.  */
static void
put_base_of (struct cp_writer *to, struct cp_pool *scratch, char first)
{
  char *directory = first == '/' ? NULL : cp_pool_allocate (scratch, PATH_MAX);
  if (directory && CP_SYSCALL (getcwd, directory, PATH_MAX) > 0 && directory[0] == '/')
    {
      put_text (to, directory);
      put_char (to, '/');
    }
}

const char *
cp_binary_path (struct cp_pool *pool)
{
  if (cp_self.is_executable || !cp_self.library_name)
    return executable_path (pool);
  struct cp_writer path = { .pool = pool };
  put_base_of (&path, pool, cp_self.library_name[0]);
  put_text (&path, cp_self.library_name);
  put_char (&path, '\0');
  return pool->failed ? NULL : (const char *)path.data;
}

/* If TEXT starts with %q{NAME}, that name.  */
static struct cp_bytes
pattern_variable (const char *text)
{
  if (starts_with (text, cp_text ("%q{")))
    for (const char *end = text + 3; *end; end++)
      if (*end == '}')
        return (struct cp_bytes){ (const unsigned char *)text + 3, end - text - 3 };
  return (struct cp_bytes){ 0 };
}

static const char *
base_name (const char *path)
{
  const char *name = path;
  for (; path && *path; path++)
    if (*path == '/')
      name = path + 1;
  return name;
}

/* libgcov knows only %p and %q, and the names that it is given are taken its way.  */
static void
expand (struct cp_writer *to, const char *pattern, bool ours)
{
  for (const char *at = pattern; *at; at++)
    {
      struct cp_bytes name = pattern_variable (at);
      if (name.data)
        {
          put_text (to, variable_named (name));
          at += name.size + 3;
        }
      else if (*at != '%' || (!ours && at[1] != 'p'))
        put_char (to, *at);
      else if (*++at == 'p')
        put_char (to, CP_PID_MARK);
      else if (*at == '%')
        put_char (to, '%');
      else if (*at == 'b')
        put_text (to, base_name (executable_path (to->pool)));
      else if (*at == 'h')
        {
          struct new_utsname *names = cp_pool_allocate (to->pool, sizeof *names);
          if (names && CP_SYSCALL (uname, names) == 0)
            put_text (to, names->nodename);
        }
      else
        {
          cp_report ("expand COMPACTPROF_FILE", pattern, 0,
                     "the unknown pattern is kept as it is; use %p, %h, %b, %q{VAR} or %%");
          put_char (to, *--at);
        }
    }
}

static const char *
strip_directories (const char *path)
{
  uint64_t levels = 0;
  for (const char *digit = variable ("GCOV_PREFIX_STRIP"); digit && *digit >= '0' && *digit <= '9';
       digit++)
    levels = levels < PATH_MAX ? levels * 10 + *digit - '0' : levels;
  for (const char *at = path + 1; levels && *at; at++)
    if (*at == '/')
      {
        path = at + 1;
        levels--;
      }
  return path;
}

static void
put_default_path (struct cp_writer *to)
{
  struct cp_reader units = cp_reader_over (CP_SECTION_BYTES (units));
  struct cp_unit_entry first = { 0 };
  cp_unit_entry_next (&units, &first);
  struct cp_writer stored = { .pool = to->pool };
  cp_write_bytes (&stored, first.directory.data, first.directory.size);
  put_text (&stored, first.directory.size ? "/prof.bin" : "prof.bin");
  put_char (&stored, '\0');
  if (to->pool->failed)
    return;

  const char *prefix = variable ("GCOV_PREFIX"),
             *rest = strip_directories ((const char *)stored.data);
  if (prefix)
    {
      expand (to, prefix, false);
      put_text (to, *rest == '/' ? "" : "/");
    }
  expand (to, rest, false);
}

static bool
lists_variable (struct cp_bytes list, struct cp_bytes name)
{
  for (size_t at = 0; at < list.size; at += __builtin_strlen ((const char *)list.data + at) + 1)
    if (starts_with ((const char *)list.data + at, name) && list.data[at + name.size] == '=')
      return true;
  return false;
}

/* The tool expands the patterns in .gcda names, from values that only this process knows.  */
static void
settle_variables (struct cp_pool *scratch)
{
  struct cp_writer list = { .pool = scratch };
  for (size_t i = 0; i < CP_SECTION_SIZE (patterns); i++)
    {
      const char *at = (const char *)cp_patterns_start + i;
      settled.names_need_pid |= at[0] == '%' && at[1] == 'p';
      struct cp_bytes name = pattern_variable (at);
      const char *value = name.data ? variable_named (name) : NULL;
      if (value && !scratch->failed && !lists_variable (cp_written (&list), name))
        cp_write_bytes (&list, value - name.size - 1, name.size + __builtin_strlen (value) + 2);
    }
  settled.variables = cp_bytes_copy (&settled.pool, cp_written (&list));
}

static struct cp_bytes
keep_absolute (struct cp_pool *scratch, struct cp_bytes path)
{
  struct cp_writer whole = { .pool = scratch };
  put_base_of (&whole, scratch, path.size ? path.data[0] : 0);
  cp_write_bytes (&whole, path.data, path.size);
  if (scratch->failed)
    return cp_text (NULL);
  return cp_bytes_copy (&settled.pool, cp_written (&whole));
}

static void
settle (void)
{
  static uint64_t scratch_buffer[1024] CP_LARGE;
  struct cp_pool scratch = cp_pool_over (scratch_buffer, sizeof scratch_buffer);
  settled.done = true;
  settled.secure = getauxval && getauxval (AT_SECURE);
  settled.pool = cp_pool_over (settled_buffer, sizeof settled_buffer);

  const char *continuous = variable ("COMPACTPROF_CONTINUOUS"),
             *errors = variable ("GCOV_ERROR_FILE");
  settled.options.continuous = continuous && !(continuous[0] == '0' && !continuous[1]);
  settled.options.exit_at_error = variable_named (cp_text ("GCOV_EXIT_AT_ERROR"));
  settled.options.label = cp_bytes_copy (&settled.pool, cp_text (variable ("COMPACTPROF_LABEL")));
  if (errors)
    settled.options.error_file = (const char *)keep_absolute (&scratch, cp_text (errors)).data;

  struct cp_writer path = { .pool = &scratch };
  const char *chosen = variable ("COMPACTPROF_FILE");
  if (chosen)
    expand (&path, chosen, true);
  else
    put_default_path (&path);
  settled.path = keep_absolute (&scratch, cp_written (&path));
  settle_variables (&scratch);
  cp_pool_release (&scratch);
}

const struct cp_settings *
cp_settings (void)
{
  if (!settled.done)
    settle ();
  return &settled.options;
}

/* Null if memory ran out.  */
const char *
cp_profile_path (struct cp_pool *pool)
{
  cp_settings ();
  if (!settled.path.size || __builtin_strlen ((const char *)settled.path.data) == settled.path.size)
    return settled.path.size ? (const char *)settled.path.data : NULL;
  struct cp_writer path = { .pool = pool };
  for (size_t i = 0; i < settled.path.size; i++)
    if (settled.path.data[i] == CP_PID_MARK)
      put_pid (&path);
    else
      put_char (&path, settled.path.data[i]);
  put_char (&path, '\0');
  return pool->failed ? NULL : (const char *)path.data;
}

struct cp_bytes
cp_run_variables (struct cp_pool *pool)
{
  cp_settings ();
  if (!settled.names_need_pid)
    return settled.variables;
  struct cp_writer list = { .pool = pool };
  cp_write_bytes (&list, settled.variables.data, settled.variables.size);
  put_text (&list, "%p=");
  put_pid (&list);
  put_char (&list, '\0');
  return cp_written (&list);
}
