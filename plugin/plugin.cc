/* The plugin's entry point: check the compiler and the arguments, and place the passes.  */
#include "early/code-hash.h"
#include "early/default-profile.h"
#include "early/embed.h"
#include "early/exits.h"
#include "early/flow.h"
#include "early/unit.h"
#include "late/bare-object.h"
#include "late/call-target.h"
#include "late/count.h"
#include "late/sequence.h"
#include "late/slow-paths.h"
#include "optimise/branches.h"
#include "optimise/inlining.h"
#include "optimise/loops.h"
#include "optimise/splitting.h"
#include "sequences.h"
#include "target/command-line.h"
#include "target/runtime-choice.h"

#include "plugin-version.h"

#define EXPORTED [[gnu::visibility ("default")]]

EXPORTED int plugin_is_GPL_compatible;
EXPORTED int plugin_init (plugin_name_args *, plugin_gcc_version *);

static counting_options options;
static bool disabled, taking_over, update_chosen;

namespace
{

template <typename Base> class step : public Base
{
public:
  step (opt_pass_type type, const char *name, unsigned (*run) (function *))
      : Base ({ type, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 }, g), run (run)
  {
  }

  unsigned execute (function *fn) override { return run (fn); }

private:
  unsigned (*run) (function *);
};

/* With -flto, only the summary step of a regular IPA pass runs at compile time.  */
template <void (*action) ()> class summary_step : public ipa_opt_pass_d
{
public:
  explicit summary_step (const char *name)
      : ipa_opt_pass_d ({ IPA_PASS, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 }, g,
                        summarise, nullptr, nullptr, nullptr, nullptr, nullptr, 0, nullptr, nullptr)
  {
  }

private:
  static void summarise ()
  {
    if (taking_over && !seen_error ())
      action ();
  }
};

void
mark_unit ()
{
  take_over_unit (options);
}

}

static const char *
reason_to_leave_unit ()
{
  if (!CP_TARGET_SUPPORTED && !bare_runtime_chosen)
    return "this target is not supported without -fplugin-arg-compactprof-runtime=bare";
  if (bare_runtime_chosen && bare_runtime_obstacle ())
    return bare_runtime_obstacle ();
  if (flag_tm)
    return "-fgnu-tm is not supported";
  if (profile_info_section)
    return "-fprofile-info-section needs libgcov's descriptors";
  if (allows_large_data () && links_with_mold ())
    return "mold puts this code model's large data between the code and the counters";
  return nullptr;
}

static void
note_own_gcov_runtime ()
{
  cgraph_node *node = cgraph_node::get_for_asmname (get_identifier ("__gcov_init"));
  if (node && node->definition)
    inform (DECL_SOURCE_LOCATION (node->decl),
            "compactprof: units that are built with the plugin will not register with this "
            "function; give them %<-fplugin-arg-compactprof-disable%>");
}

static unsigned
before_profile (function *)
{
  if (disabled || in_lto_p)
    return 0;
  note_own_gcov_runtime ();
  if (flag_branch_probabilities && !compiling_with_counters ())
    warn_if_unconverted ();
  if (!compiling_with_counters ())
    return 0;
  if (const char *reason = reason_to_leave_unit ())
    {
      inform (UNKNOWN_LOCATION, "compactprof: %s, so %qs is left to libgcov", reason,
              main_input_filename);
      return 0;
    }
  taking_over = true;
  if (!update_chosen)
    options.atomic = updates_atomically_by_default ();
  flag_profile_update = bare_runtime_chosen ? PROFILE_UPDATE_SINGLE : PROFILE_UPDATE_ATOMIC;
  add_missing_exits ();
  flow_note_before_profile ();
  return 0;
}

template <void (*action) (function *)>
static opt_pass *
rtl_step (const char *name)
{
  return new step<rtl_opt_pass> (RTL_PASS, name, [] (function *fn) { return action (fn), 0u; });
}

static void
place (const char *plugin, opt_pass *pass, pass_positioning_ops side, const char *anchor)
{
  register_pass_info position = { pass, anchor, 1, side };
  register_callback (plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
}

static bool
read_argument (const plugin_argument &argument)
{
  std::string text = argument.key + (argument.value ? "=" + std::string (argument.value) : "");
  if (text == "disable")
    disabled = true;
  else if (text == "update=atomic" || text == "update=thread")
    options.atomic = text == "update=atomic", update_chosen = true;
  else if (text == "runtime=bare" || text == "runtime=hosted")
    bare_runtime_chosen = text == "runtime=bare";
  else if (text == "fibers=yes" || text == "fibers=no")
    options.fibers = text == "fibers=yes";
  else
    {
      error ("compactprof: unknown argument %<-fplugin-arg-compactprof-%s%>; "
             "use %<update=thread%>, %<update=atomic%>, %<fibers=yes%>, %<fibers=no%>, "
             "%<runtime=hosted%>, %<runtime=bare%> or %<disable%>",
             text.c_str ());
      return false;
    }
  return true;
}

/* Such as "x86_64".  Empty if the compiler's configuration does not say.  */
static std::string
target_processor (const plugin_gcc_version &version)
{
  for (const char *option : { " --target=", " --host=", " --build=" })
    if (const char *found = strstr (version.configuration_arguments, option))
      return std::string (found + strlen (option), strcspn (found + strlen (option), "- "));
  return "";
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *compiler)
{
  /* Nothing of another GCC can be trusted, not even its diagnostics.  The configure arguments are
     not compared: some distributions ship headers that disagree with the compiler about them.  */
  if (strcmp (compiler->basever, gcc_version.basever) != 0
      || strcmp (compiler->datestamp, gcc_version.datestamp) != 0)
    {
      fprintf (stderr,
               "compactprof: error: %s was built for GCC %s (%s), but this is GCC %s (%s); "
               "build it for this compiler with 'make GCC=COMPILER'\n",
               plugin->full_name, gcc_version.basever, gcc_version.datestamp, compiler->basever,
               compiler->datestamp);
      exit (FATAL_EXIT_CODE);
    }
  std::string built_for = target_processor (gcc_version), target = target_processor (*compiler);
  if (built_for != target)
    {
      fprintf (stderr,
               "compactprof: error: %s was built for a compiler that targets %s, but this one "
               "targets %s; build it for this compiler with 'make GCC=COMPILER'\n",
               plugin->full_name, built_for.empty () ? "its host" : built_for.c_str (),
               target.empty () ? "its host" : target.c_str ());
      exit (FATAL_EXIT_CODE);
    }
  for (int i = 0; i < plugin->argc; i++)
    if (!read_argument (plugin->argv[i]))
      exit (FATAL_EXIT_CODE);
  if (bare_runtime_chosen && update_chosen && !options.atomic)
    {
      error ("compactprof: the bare runtime has no %<update=thread%>; "
             "use %<update=atomic%> if threads or interrupts share code");
      exit (FATAL_EXIT_CODE);
    }

  const char *name = plugin->base_name;
  static plugin_info about
      = { COMPACTPROF_VERSION,
          "arguments: update=thread|atomic, fibers=yes|no, runtime=hosted|bare, disable" };
  register_callback (name, PLUGIN_INFO, nullptr, &about);
  place (name, new step<simple_ipa_opt_pass> (SIMPLE_IPA_PASS, "*cpprepare", before_profile),
         PASS_POS_INSERT_BEFORE, "profile");
  if (!compiling_with_counters () && strcmp (lang_hooks.name, "GNU GIMPLE") != 0)
    return 0;

  place (name, new summary_step<mark_unit> ("cpmark"), PASS_POS_INSERT_BEFORE, "whole-program");
  place (name, new step<gimple_opt_pass> (GIMPLE_PASS, "cpbranches", count_branches_by_condition),
         PASS_POS_INSERT_BEFORE, "fix_loops");
  place (name, new step<gimple_opt_pass> (GIMPLE_PASS, "cploops", count_loops_in_registers),
         PASS_POS_INSERT_BEFORE, "fix_loops");
  place (name, new step<gimple_opt_pass> (GIMPLE_PASS, "cpcount", lower_markers),
         PASS_POS_INSERT_AFTER, "optimized");
  register_callback (
      name, PLUGIN_ALL_IPA_PASSES_START, [] (void *, void *) { hash_unit_code (); }, nullptr);
  if (bare_runtime_chosen)
    {
      place (name, rtl_step<emit_bare_target> ("*cptarget"), PASS_POS_INSERT_BEFORE, "final");
      register_callback (
          name, PLUGIN_START_UNIT, [] (void *, void *) { begin_bare_object (); }, nullptr);
      register_callback (
          name, PLUGIN_FINISH_UNIT, [] (void *, void *) { finish_bare_object (); }, nullptr);
    }
  if (!HOSTED_RUNTIME_CHOSEN)
    return 0;

  place (name, new summary_step<split_functions> ("*cpsplit"), PASS_POS_INSERT_BEFORE,
         "whole-program");
  place (name, new summary_step<hide_markers> ("*cphide"), PASS_POS_INSERT_BEFORE, "fnsummary");
  place (name, new summary_step<show_markers> ("*cpshow"), PASS_POS_INSERT_AFTER, "fnsummary");
  place (name, rtl_step<keep_off_red_zone> ("*cpstack"), PASS_POS_INSERT_BEFORE, "ira");
  place (name, rtl_step<place_slow_paths> ("*cpslow"), PASS_POS_INSERT_BEFORE, "shorten");
  place (name, rtl_step<emit_profile_id> ("*cpid"), PASS_POS_INSERT_BEFORE, "final");
  place (name, rtl_step<emit_routines> ("*cproutines"), PASS_POS_INSERT_AFTER, "final");
  register_callback (name, PLUGIN_START_UNIT, [] (void *, void *) { announce_plugin (); }, nullptr);
  register_callback (name, PLUGIN_FINISH_UNIT, [] (void *, void *) { embed_runtime (); }, nullptr);
  return 0;
}
