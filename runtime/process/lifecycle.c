/* When counts are written: at exit, at dlclose, and before the process is replaced or left behind.
   SPDX-License-Identifier: MIT-0  */
#include "runtime.h"

extern void *__dso_handle CP_OPTIONAL;
extern int __cxa_atexit (void (*) (void *), void *, void *) CP_OPTIONAL;
/* glibc has the first two, and musl the third.  */
extern int __cxa_at_quick_exit (void (*) (void *), void *) CP_OPTIONAL;
extern int __register_atfork (void (*) (void), void (*) (void), void (*) (void),
                              void *) CP_OPTIONAL;
extern int pthread_atfork (void (*) (void), void (*) (void), void (*) (void)) CP_OPTIONAL;

extern intptr_t cp_tls_call (void) __asm__(CP_PREFIX "tls_call")
    __attribute__ ((visibility ("hidden")));
extern const intptr_t *cp_tls_peek (void) __asm__(CP_PREFIX "tls_peek")
    __attribute__ ((visibility ("hidden")));

void cp_start (void) CP_EXPORT ("start");
void cp_before_finish (void) CP_EXPORT ("before_finish");
void cp_finish (void) CP_EXPORT ("finish");

/* Destructors run both at dlclose and at exit, where other threads may still be counting.  */
static bool may_be_unloaded, exit_has_begun, being_unloaded, loaded_during_exit;

/* Flushes, and from then on notices any further counting.  */
static void
close_process (enum cp_flush when)
{
  cp_process.counted_late = false;
  cp_process.closer = cp_thread_pointer ();
  cp_close_fast_path ();
  cp_flush (when, true);
}

static void
reopen_process (void)
{
  bool flush_is_coming = !cp_self.finished || (cp_registry && cp_registry->late_flush_pending);
  if (!cp_process.dumped && (cp_settings ()->continuous ? !cp_process.side_path : !flush_is_coming))
    {
      /* A side file needs no further flush.  */
      cp_flush (CP_FLUSH_IF_COUNTED, true);
      cp_retire_arena (false);
      cp_process.wants_side_file = true;
    }
  cp_process.closer = 0;
  cp_open_fast_path ();
}

void
cp_note_late_counting (void)
{
  cp_process.counted_late = true;
  if (cp_registry)
    cp_registry->counted_late = true;
  /* Other threads are only racing with the end of the process.  */
  if (cp_process.closer != cp_thread_pointer ())
    return;
  struct cp_hold hold = cp_lock_modules ();
  if (cp_process.closer)
    reopen_process ();
  cp_release (hold);
}

static void
flush_before_leaving (enum cp_flush when)
{
  if (cp_process.side_path)
    close_process (when);
  else if (when == CP_FLUSH_ALWAYS || cp_process.arena)
    cp_flush (when, false);
}

static bool
libgcov_counts_are_ours (void)
{
  return !cp_registry || cp_registry->libgcov_pid == CP_SYSCALL (getpid);
}

/* This module's part of an event.  The caller holds the modules' lock.  */
void
cp_handle (int event, uintptr_t start, uintptr_t end)
{
  switch (event)
    {
    case CP_BEFORE_EXIT:
    case CP_BEFORE_EXEC:
      if (libgcov_counts_are_ours ())
        cp_libgcov_dump ();
      flush_before_leaving (event == CP_BEFORE_EXEC ? CP_FLUSH_ALWAYS : CP_FLUSH_IF_COUNTED);
      break;
    case CP_AFTER_EXEC:
      cp_libgcov_resume ();
      if (cp_process.closer)
        reopen_process ();
      break;
    case CP_BEFORE_DAEMON:
      if (cp_process.arena && !cp_process.side_path)
        cp_flush (CP_FLUSH_IF_COUNTED, false);
      break;
    case CP_DUMP:
      cp_flush (CP_FLUSH_ON_REQUEST, false);
      cp_libgcov_dump ();
      break;
    case CP_RESET:
      cp_reset ();
      cp_libgcov_reset ();
      break;
    case CP_FORKED_DIRECTLY:
      cp_gcov_forked ();
      break;
    case CP_FORKED:
      /* For kernels and emulators that ignore MADV_WIPEONFORK.  */
      if (cp_process.pid && cp_process.pid != (long)start)
        __builtin_memset (&cp_process, 0, offsetof (struct cp_process, end));
      break;
    case CP_LATE_FLUSH:
      if (cp_self.finished && (cp_process.counted_late || !cp_process.closer))
        close_process (CP_FLUSH_IF_COUNTED);
      break;
    case CP_CODE_LOADED:
    case CP_CODE_UNLOADING:
      cp_forget_targets (start, end, event == CP_CODE_UNLOADING);
      break;
    default:
      break;
    }
}

/* Its counts are its parent's, who goes on and writes them.  */
static bool
is_vfork_child (void)
{
  return cp_process.pid && cp_process.pid != CP_SYSCALL (getpid)
         && cp_process.pid == CP_SYSCALL (getppid);
}

/* The thread that is in a fork called by instrumented code.  Writing to the registry would make
   the parent copy a page after every fork, so the executable has a place of its own.  */
static uintptr_t *
direct_forker (void)
{
  return cp_self.is_executable || !cp_registry ? &cp_process.direct_forker
                                               : &cp_registry->direct_forker;
}

void
cp_event (int event)
{
  if (event == CP_BEFORE_FORK)
    {
      cp_claim_process ();
      CP_FETCH_ADD (cp_process.forks_under_way, 1);
      *direct_forker () = cp_thread_pointer ();
    }
  else if (event == CP_AFTER_FORK)
    {
      *direct_forker () = 0;
      if (CP_LOAD (cp_process.forks_under_way))
        CP_FETCH_ADD (cp_process.forks_under_way, -1);
      else
        cp_broadcast_alone (CP_FORKED_DIRECTLY, 0, 0);
    }
  else if (event != CP_NO_EVENT && !is_vfork_child ())
    {
      cp_broadcast (event, 0, 0);
      cp_exit_if_asked ();
    }
}

/* An instrumented executable speaks for all modules, which spares libc a handler for each.  */
static void
tell_followers (int event)
{
  if (cp_self.is_executable)
    cp_broadcast (event, 0, 0);
  else
    {
      struct cp_hold hold = cp_lock_modules ();
      cp_handle (event, 0, 0);
      cp_release (hold);
    }
}

/* Code that we cannot see may end the parent without a word, as daemon does.  */
static void
before_fork (void)
{
  uintptr_t thread = cp_thread_pointer ();
  if (cp_process.direct_forker != thread && !(cp_registry && cp_registry->direct_forker == thread))
    tell_followers (CP_BEFORE_DAEMON);
}

static void
after_fork_in_child (void)
{
  (cp_self.is_executable ? cp_broadcast_alone : cp_handle) (CP_FORKED, CP_SYSCALL (getpid), 0);
}

static void
after_quick_exit_handlers (void *unused)
{
  (void)unused;
  tell_followers (CP_BEFORE_EXIT);
}

static void
note_exit (void *unused)
{
  (void)unused;
  exit_has_begun = true;
}

static void
register_handlers (bool has_unloaded)
{
  /* Without its handle, a library's handlers would outlive it.  */
  void *handle = cp_self.is_executable ? NULL : &__dso_handle;
  if (!cp_self.is_executable && !handle)
    return;
  if (cp_self.is_executable || !cp_registry || !cp_registry->executable_is_member)
    {
      if (__register_atfork)
        __register_atfork (before_fork, NULL, after_fork_in_child, handle);
      else if (pthread_atfork)
        pthread_atfork (before_fork, NULL, after_fork_in_child);
      if (__cxa_at_quick_exit)
        __cxa_at_quick_exit (after_quick_exit_handlers, handle);
    }
  /* For a library loaded by dlopen, exit runs this before any destructor, and dlclose after ours.
     A library that comes after an unload was surely loaded that way.  */
  may_be_unloaded
      = has_unloaded && handle && __cxa_atexit && __cxa_atexit (note_exit, NULL, handle) == 0;
}

static intptr_t
fixed_tls_offset (void)
{
  if (cp_self.is_executable)
    return cp_tls_call ();
  intptr_t argument = cp_tls_peek ()[1];
  return cp_is_static_tls (argument) ? argument : 0;
}

void
cp_start (void)
{
  cp_claim_process ();
  bool has_unloaded = cp_join_registry ();
  loaded_during_exit = cp_registry && cp_registry->exiting;

  struct cp_hold hold = cp_lock_modules ();
  if (cp_settings ()->continuous && cp_process.arena)
    {
      /* An ifunc resolver or an earlier constructor has counted in plain memory.  */
      cp_close_fast_path ();
      cp_flush (CP_FLUSH_IF_COUNTED, false);
      cp_retire_arena (false);
    }
  cp_self.tls_offset = fixed_tls_offset ();
  cp_self.started = true;
  cp_open_fast_path ();
  cp_release (hold);
  register_handlers (has_unloaded);
}

/* Runs before crtbegin's destructor, which calls the library's atexit handlers.  */
void
cp_before_finish (void)
{
  being_unloaded = may_be_unloaded && !exit_has_begun;
}

static void
after_all_destructors (void *unused)
{
  (void)unused;
  if (cp_registry->counted_late)
    cp_broadcast (CP_LATE_FLUSH, 0, 0);
  cp_registry->late_flush_pending = false;
}

void
cp_finish (void)
{
  struct cp_hold hold = cp_lock_modules ();
  cp_self.finished = true;
  /* libc's own work below may run instrumented code, which needs to know what is coming.  Only
     glibc runs a handler that is registered this late.  */
  bool leads_exit = cp_self.is_executable && cp_registry && __cxa_at_quick_exit && __cxa_atexit;
  if (leads_exit)
    cp_registry->exiting = cp_registry->late_flush_pending = true;
  close_process (CP_FLUSH_ALWAYS);
  cp_release (hold);
  cp_exit_if_asked ();

  /* A library's destructor may yet call the program.  */
  if (leads_exit && __cxa_atexit (after_all_destructors, NULL, NULL) != 0)
    cp_registry->late_flush_pending = false;
  if (cp_self.is_executable || (cp_registry && cp_registry->exiting && !loaded_during_exit))
    return;
  if (being_unloaded)
    cp_retire_arena (true);
  cp_leave_registry (being_unloaded);
}
