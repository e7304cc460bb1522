/* SPDX-License-Identifier: MIT-0  */
#include "canary.h"
#include "config/settings.h"
#include "flush/checkpoint.h"
#include "libgcov.h"
#include "loader.h"

#define FOR_EACH_WATCHER(instance, process)                                                        \
  CP_FOR_EACH_INSTANCE (instance, process)                                                         \
  if (instance->canary)

void
cp_watch_canary_if_needed (struct cp_process *process, struct cp_instance *instance)
{
  const struct cp_libgcov *libgcov = &instance->libgcov;
  struct cp_canary *canary = &process->canary;
  if (!libgcov->master || (canary->watchers && canary->master != libgcov->master)
      || !(cp_is_in_plain_module (libgcov->dump) || cp_is_in_plain_module (libgcov->reset)))
    return;
  if (!canary->watchers++)
    cp_libgcov_add_canary (canary, libgcov->master);
  CP_STORE (instance->canary, canary->words);
}

void
cp_stop_watching_canary (struct cp_instance *instance)
{
  if (!instance->canary)
    return;
  CP_STORE (instance->canary, NULL);
  if (!--instance->process->canary.watchers)
    cp_libgcov_remove_canary (&instance->process->canary);
}

void
cp_renew_canary (struct cp_process *process)
{
  if (!process->canary.watchers)
    return;
  cp_libgcov_take_news (&process->canary);
  FOR_EACH_WATCHER (instance, process)
  instance->canary = process->canary.words;
}

static void
dump_watcher (struct cp_job *job, struct cp_instance *instance)
{
  cp_read_run_settings (instance, &job->scratch);
  cp_write_modules (job, instance, CP_FLUSH_ON_REQUEST, CP_GO_ON);
}

void
cp_heed_canary (struct cp_job *job)
{
  struct cp_process *process = job->process;
  struct cp_canary *canary = &process->canary;
  if (!canary->watchers || !cp_canary_has_news (canary->words))
    return;
  /* Other threads wait, while the canary itself is ready for the next call.  */
  FOR_EACH_WATCHER (instance, process)
  CP_STORE (instance->canary, &canary->always_zero);
  struct cp_libgcov_news news = cp_libgcov_take_news (canary);
  FOR_EACH_WATCHER (instance, process)
  {
    if (news.began_with_dump)
      dump_watcher (job, instance);
    if (news.had_reset && instance->counting->arena)
      cp_discard_counts (instance);
    if (news.had_reset && news.ended_with_dump)
      dump_watcher (job, instance);
    CP_STORE (instance->canary, canary->words);
  }
}
