/* Load the build of the plugin that matches the running compiler.

   GCC passes -fplugin=compactprof.so straight to dlopen, so one file in the library path serves
   every installed compiler.  This is that file.  It uses no GCC symbol and no GCC header, because
   a compiler can crash on merely loading a plugin that was built for another version.  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The start of GCC's plugin_gcc_version, which is the same in every release.  */
struct gcc_version
{
  const char *release;
};

typedef int plugin_init_function (void *arguments, const struct gcc_version *version);

int plugin_is_GPL_compatible;
plugin_init_function plugin_init;

/* GCC installs cc1 and its siblings as .../TARGET/VERSION/cc1.  */
static const char *
compiler_target (char program[PATH_MAX])
{
  if (!realpath (program_invocation_name, program))
    return nullptr;
  return basename (dirname (dirname (program)));
}

static const char *
own_directory (char library[PATH_MAX])
{
  /* An exported address could belong to another plugin that has the same symbol.  */
  static const char anchor;
  Dl_info self;
  if (!dladdr (&anchor, &self) || !realpath (self.dli_fname, library))
    return nullptr;
  return dirname (library);
}

int
plugin_init (void *arguments, const struct gcc_version *version)
{
  char program[PATH_MAX], library[PATH_MAX], *path;
  const char *target = compiler_target (program);
  const char *directory = own_directory (library);
  if (!target || !directory
      || asprintf (&path, "%s/compactprof/%s/%s/compactprof.so", directory, target,
                   version->release)
             < 0)
    {
      fprintf (stderr,
               "compactprof: cannot tell which build of the plugin %s needs: %s\n"
               "compactprof: note: use the flag that 'compactprof flags --cc COMPILER' prints\n",
               program_invocation_name, strerror (errno));
      return 1;
    }

  static void *plugin; /* Stays loaded for as long as the compiler runs.  */
  plugin = dlopen (path, RTLD_NOW);
  free (path);
  plugin_init_function *init
      = plugin ? (plugin_init_function *)dlsym (plugin, "plugin_init") : nullptr;
  if (!init)
    {
      fprintf (stderr,
               "compactprof: no usable plugin for GCC %s (%s): %s\n"
               "compactprof: note: run 'make install GCC=COMPILER BUILD=NEW-DIRECTORY' in "
               "compactprof's sources\n",
               version->release, target, dlerror ());
      return 1;
    }
  return init (arguments, version);
}
