/* Every object holds a copy of the runtime, so what runs once or twice is compiled for size, with
   all that only it calls.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_HEAT_H
#define CP_HEAT_H

#define CP_SELDOM __attribute__ ((cold))

/* For loops over all counters, even if they are reached from such code.  */
#define CP_OFTEN __attribute__ ((hot, noinline))

#endif
