/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "parallel.h"
#include "diagnostics.h"
#include <stdatomic.h>

/* Each thread takes a run of neighbours, which tend to share a directory and hence its lock.  */
constexpr int BATCH = 32;
constexpr int MAX_THREADS = 8;

struct work
{
  const char *task;
  size_t count, batch;
  void (*job) (size_t, void *);
  void *data;
  atomic_size_t next;
  GThread *caller;
};

static void *
take_jobs (void *argument)
{
  struct work *work = argument;
  for (size_t first; (first = atomic_fetch_add (&work->next, work->batch)) < work->count;)
    {
      if (g_thread_self () == work->caller)
        progress (work->task, first, work->count);
      for (size_t i = first; i < MIN (first + work->batch, work->count); i++)
        work->job (i, work->data);
    }
  return NULL;
}

static void
run_batches (const char *task, size_t count, size_t batch, void (*job) (size_t, void *), void *data)
{
  struct work work = { task, count, batch, job, data, 0, g_thread_self () };
  GThread *threads[MAX_THREADS];
  size_t wanted = MIN (MIN (g_get_num_processors (), MAX_THREADS), count / batch), started = 0;
  while (started + 1 < wanted
         && (threads[started] = g_thread_try_new (NULL, take_jobs, &work, NULL)))
    started++;
  take_jobs (&work);
  while (started > 0)
    g_thread_join (threads[--started]);
  progress (task, count, count);
}

void
parallel_for (const char *task, size_t count, void (*job) (size_t, void *), void *data)
{
  run_batches (task, count, BATCH, job, data);
}

void
parallel_for_long_jobs (const char *task, size_t count, void (*job) (size_t, void *), void *data)
{
  run_batches (task, count, 1, job, data);
}
