/* SPDX-License-Identifier: MIT-0  */
#include "settings.h"
#include "abi/workflow.h"
#include "base/decimal.h"
#include "confinement.h"
#include "environment.h"
#include "errors.h"
#include "format/descriptor.h"
#include "format/patterns.h"
#include "os/file.h"
#include "os/host.h"
#include <linux/limits.h>

/* Stands for the process id in a path, since a forked child has its own.  No path that the kernel
   takes can hold it.  */
#define CP_PID_MARK '\0'

static void
put_text (struct cp_writer *to, const char *text)
{
  cp_write_bytes (to, text, cp_text (text).size);
}

static void
put_char (struct cp_writer *to, char character)
{
  cp_write_bytes (to, &character, 1);
}

static void
put_pid (struct cp_writer *to, const struct cp_instance *instance)
{
  char digits[CP_DECIMAL_SIZE];
  put_text (to, cp_decimal (digits, instance->process->image->pid));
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
expand (const struct cp_instance *instance, struct cp_writer *to, const char *pattern, bool ours)
{
  for (const char *at = pattern; *at; at++)
    {
      struct cp_bytes name;
      size_t size = cp_pattern_at (at, &name);
      if (size && cp_is_pid_variable (name))
        put_char (to, CP_PID_MARK);
      else if (size)
        put_text (to, cp_variable_named (name));
      else if (*at != '%' || !ours)
        put_char (to, *at);
      else if (*++at == '%')
        put_char (to, '%');
      else if (*at == 'b')
        put_text (to, base_name (instance->process->program));
      else if (*at == 'h')
        put_text (to, cp_host_name (to->pool));
      else
        {
          cp_report (instance, to->pool, "expand COMPACTPROF_FILE", pattern, 0,
                     "the unknown pattern is kept as it is; use %p, %h, %b, %q{VAR} or %%");
          put_char (to, *--at);
        }
      at += size ? size - 1 : 0;
    }
}

static void
put_default_path (const struct cp_instance *instance, struct cp_writer *to)
{
  struct cp_reader units = cp_reader_over (instance->units);
  struct cp_unit_entry first = { 0 };
  cp_unit_entry_next (&units, &first);
  struct cp_writer stored = { .pool = to->pool };
  cp_write_bytes (&stored, first.directory.data, first.directory.size);
  put_text (&stored, first.directory.size ? "/prof.bin" : "prof.bin");
  put_char (&stored, '\0');
  if (to->pool->failed)
    return;

  const char *rest = (const char *)stored.data;
  uint64_t levels = instance->settings.prefix_strip;
  for (const char *at = rest + 1; levels && *at; at++)
    if (*at == '/')
      {
        rest = at + 1;
        levels--;
      }
  if (instance->settings.prefix.size)
    {
      expand (instance, to, (const char *)instance->settings.prefix.data, false);
      put_text (to, *rest == '/' ? "" : "/");
    }
  expand (instance, to, rest, false);
}

/* The profile of the "compactprof run" that this process descends from, if any.  */
static bool
put_watched_path (struct cp_writer *to)
{
  uint64_t token = cp_run_token ();
  char *directory = token ? cp_pool_allocate (to->pool, PATH_MAX) : NULL, digits[CP_DECIMAL_SIZE];
  if (!directory)
    return false;
  struct cp_writer link = { .pool = to->pool };
  put_text (&link, "/proc/");
  put_text (&link, cp_decimal (digits, CP_RUN_TOKEN_PID (token)));
  put_text (&link, "/fd/");
  put_text (&link, cp_decimal (digits, CP_RUN_TOKEN_FD (token)));
  size_t link_size = link.size;
  cp_write_bytes (&link, "/" CP_WATCHER_PIPE, sizeof "/" CP_WATCHER_PIPE);
  /* The tool may have ended, and its process id gone to another.  */
  struct stat status;
  if (to->pool->failed || cp_status_of_path ((const char *)link.data, &status) != 0)
    return false;
  link.data[link_size] = '\0';
  if (cp_read_link ((const char *)link.data, directory, PATH_MAX - 1) <= 0)
    return false;
  put_text (to, directory);
  put_text (to, "/" CP_WATCHED_PROFILE);
  return true;
}

static struct cp_bytes
keep_absolute (struct cp_settings *settings, struct cp_pool *scratch, struct cp_bytes path)
{
  struct cp_writer whole = { .pool = scratch };
  const char *directory = path.size && path.data[0] == '/' ? NULL : cp_working_directory (scratch);
  put_text (&whole, directory);
  put_text (&whole, directory ? "/" : NULL);
  cp_write_bytes (&whole, path.data, path.size);
  return scratch->failed ? cp_text (NULL) : cp_bytes_copy (&settings->pool, cp_written (&whole));
}

/* The tool expands the patterns in .gcda names, from values that only this process knows.  */
static void
list_variables (struct cp_settings *settings, struct cp_writer *list, struct cp_bytes names)
{
  for (size_t i = 0; i < names.size; i++)
    {
      struct cp_bytes name;
      if (!cp_pattern_at ((const char *)names.data + i, &name))
        continue;
      settings->names_need_pid |= cp_is_pid_variable (name);
      const char *value = cp_is_pid_variable (name) ? NULL : cp_variable_named (name);
      if (value && !cp_run_variable (cp_written (list), name))
        cp_write_bytes (list, value - name.size - 1, name.size + __builtin_strlen (value) + 2);
    }
}

/* The section lists the names that are relative, besides those with a pattern.  */
static bool
has_relative_names (const struct cp_instance *instance)
{
  const struct cp_settings *settings = &instance->settings;
  if (settings->prefix.size)
    return settings->prefix.data[0] != '/';
  for (size_t i = 0; i < instance->patterns.size; i++)
    if ((i == 0 || !instance->patterns.data[i - 1]) && instance->patterns.data[i] != '/')
      return true;
  return settings->prefix_strip;
}

void
cp_read_run_settings (struct cp_instance *instance, struct cp_pool *scratch)
{
  struct cp_settings *settings = &instance->settings;
  struct cp_bytes old_directory = cp_bytes_copy (scratch, settings->directory);
  struct cp_pool *pool = &settings->run_pool;
  cp_pool_release (pool);
  __builtin_memset (settings->first_run_records, 0, sizeof settings->first_run_records);
  *pool = cp_pool_over (settings->first_run_records, sizeof settings->first_run_records);

  settings->label = cp_bytes_copy (pool, cp_text (cp_variable ("COMPACTPROF_LABEL")));
  settings->prefix = cp_bytes_copy (pool, cp_text (cp_variable ("GCOV_PREFIX")));
  uint64_t levels = 0;
  for (const char *digit = cp_variable ("GCOV_PREFIX_STRIP");
       digit && *digit >= '0' && *digit <= '9'; digit++)
    levels = levels < PATH_MAX ? levels * 10 + *digit - '0' : levels;
  settings->prefix_strip = levels;

  struct cp_writer list = { .pool = scratch };
  settings->names_need_pid = false;
  list_variables (settings, &list, instance->patterns);
  list_variables (settings, &list, settings->prefix);
  settings->variables = cp_bytes_copy (pool, cp_written (&list));
  settings->directory = cp_text (NULL);
  if (has_relative_names (instance))
    settings->directory = cp_bytes_copy (pool, cp_is_confined (instance->process)
                                                   ? old_directory
                                                   : cp_text (cp_working_directory (scratch)));
}

void
cp_read_settings (struct cp_instance *instance, struct cp_pool *scratch, const char *library_name)
{
  struct cp_process *process = instance->process;
  if (!process->program)
    {
      struct cp_bytes program = cp_text (cp_program_path (scratch));
      process->program = (const char *)cp_bytes_copy (&process->pool, program).data;
    }

  struct cp_settings *settings = &instance->settings;
  settings->pool = cp_pool_over (settings->first_records, sizeof settings->first_records);
  const char *continuous = cp_variable ("COMPACTPROF_CONTINUOUS");
  const char *errors = cp_variable ("GCOV_ERROR_FILE");
  settings->wants_side_file = !continuous || continuous[0] != '0' || continuous[1];
  settings->exit_at_error = cp_variable_named (cp_text ("GCOV_EXIT_AT_ERROR"));
  if (errors)
    settings->error_file = (const char *)keep_absolute (settings, scratch, cp_text (errors)).data;
  if (library_name)
    settings->library_path
        = (const char *)keep_absolute (settings, scratch, cp_text (library_name)).data;
  cp_read_run_settings (instance, scratch);

  struct cp_writer path = { .pool = scratch };
  const char *chosen = cp_variable ("COMPACTPROF_FILE");
  if (chosen)
    expand (instance, &path, chosen, true);
  else if (!put_watched_path (&path))
    put_default_path (instance, &path);
  settings->path = keep_absolute (settings, scratch, cp_written (&path));
}

void
cp_release_settings (struct cp_instance *instance)
{
  cp_pool_release (&instance->settings.pool);
  cp_pool_release (&instance->settings.run_pool);
}

const char *
cp_profile_path (const struct cp_instance *instance, struct cp_pool *pool)
{
  struct cp_bytes pattern = instance->settings.path;
  if (!pattern.size || __builtin_strlen ((const char *)pattern.data) == pattern.size)
    return pattern.size ? (const char *)pattern.data : NULL;
  struct cp_writer path = { .pool = pool };
  for (size_t i = 0; i < pattern.size; i++)
    if (pattern.data[i] == CP_PID_MARK)
      put_pid (&path, instance);
    else
      put_char (&path, pattern.data[i]);
  put_char (&path, '\0');
  return pool->failed ? NULL : (const char *)path.data;
}

struct cp_run
cp_current_run_key (const struct cp_instance *instance, struct cp_pool *pool)
{
  const struct cp_settings *settings = &instance->settings;
  const struct cp_process *process = instance->process;
  struct cp_run key
      = { .module_id = instance->module_id,
          .label = process->label.size ? cp_written (&process->label) : settings->label,
          .variables = settings->variables,
          .prefix = settings->prefix,
          .prefix_strip = settings->prefix_strip,
          .directory = settings->directory,
          .program = cp_text (process->program) };
  if (settings->names_need_pid)
    {
      struct cp_writer list = { .pool = pool };
      cp_write_bytes (&list, key.variables.data, key.variables.size);
      put_text (&list, CP_PID_VARIABLE "=");
      put_pid (&list, instance);
      put_char (&list, '\0');
      key.variables = cp_written (&list);
    }
  return key;
}
