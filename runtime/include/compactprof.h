/* What a program can ask of compactprof's runtime.  SPDX-License-Identifier: MIT-0  */
#ifndef COMPACTPROF_H
#define COMPACTPROF_H

#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

#if defined __GNUC__ && defined __ELF__
  extern void __compactprof_label (const char *) __attribute__ ((__weak__));

  /* What all threads count from now on is a run with this label.  Null or "" goes back to that of
     COMPACTPROF_LABEL.  The caller's executable or library needs a unit built with the plugin;
     without one this still links, and does nothing.  */
  static __inline__ __attribute__ ((__unused__, __no_profile_instrument_function__)) void
  compactprof_label (const char *label)
  {
    if (__compactprof_label)
      __compactprof_label (label);
  }
#else
#define compactprof_label(label) ((void)(label))
#endif

  /* The rest is for the bare runtime, and needs compactprof-bare.c in the link.  */

  /* Gets the next SIZE bytes of a dump: at most 72 at a time.  */
  typedef void compactprof_sink (const void *data, size_t size, void *context);

  /* Sends all that has been counted since the start or the last reset, and clears nothing.  */
  void compactprof_write (compactprof_sink *sink, void *context);

  /* The same as lines of text, one to a call, that can share a console with other output.  */
  void compactprof_write_text (compactprof_sink *sink, void *context);

  /* Clears the counters.  What follows is a new run.  */
  void compactprof_reset (void);

#ifdef __GNUC__
  /* The program defines these for atomic updates on a target without 64-bit atomics.  They keep out
     whatever else may count, must nest, and must not call instrumented code.  The second gets what
     the first returned.  */
  unsigned long compactprof_lock (void) __attribute__ ((__no_profile_instrument_function__));
  void compactprof_unlock (unsigned long state)
      __attribute__ ((__no_profile_instrument_function__));
#endif

#ifdef __cplusplus
}
#endif

#endif
