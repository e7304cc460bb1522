/* A plugin that takes back the hooks on which compactprof listens for flow graphs, as a GCC that
   called neither would.  */
#include "gcc-plugin.h"

#include "backend.h"
#include "cfghooks.h"
#include "target.h"

int plugin_is_GPL_compatible;

static void (*shrinking_pred) (edge);
static const char *(*strip_name_encoding) (const char *);

static void
restore_hooks (void *, void *)
{
  gimple_cfg_hooks.execute_on_shrinking_pred = shrinking_pred;
  targetm.strip_name_encoding = strip_name_encoding;
}

int
plugin_init (plugin_name_args *info, plugin_gcc_version *)
{
  shrinking_pred = gimple_cfg_hooks.execute_on_shrinking_pred;
  strip_name_encoding = targetm.strip_name_encoding;
  register_callback (info->base_name, PLUGIN_PASS_EXECUTION, restore_hooks, NULL);
  return 0;
}
