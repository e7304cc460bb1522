/* For a compiler whose target has no hosted runtime.  */
#ifndef COMPACTPROF_SEQUENCES_H
#define COMPACTPROF_SEQUENCES_H

#define CP_TARGET_SUPPORTED false

#endif
