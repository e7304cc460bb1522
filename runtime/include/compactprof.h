/* What a program can ask of compactprof's runtime.  It also compiles and links without the plugin,
   and then does nothing.  SPDX-License-Identifier: MIT-0  */
#ifndef COMPACTPROF_H
#define COMPACTPROF_H

#ifdef __cplusplus
extern "C"
{
#endif

#if defined __GNUC__ && defined __ELF__
  extern void __compactprof_label (const char *) __attribute__ ((__weak__));

  /* What all threads count from now on is a run with this label.  Null or "" goes back to that of
     COMPACTPROF_LABEL.  The caller's executable or library needs a unit built with the plugin.  */
  static __inline__ __attribute__ ((__unused__, __no_profile_instrument_function__)) void
  compactprof_label (const char *label)
  {
    if (__compactprof_label)
      __compactprof_label (label);
  }
#else
#define compactprof_label(label) ((void)(label))
#endif

#ifdef __cplusplus
}
#endif

#endif
