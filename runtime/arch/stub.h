/* Functions in assembly.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_STUB_H
#define CP_ARCH_STUB_H

#include "abi/instance.h"

// clang-format off
#define CP_ASSEMBLY_FUNCTION(name, body)                                                           \
  ".globl " CP_PREFIX name "\n"                                                                    \
  ".hidden " CP_PREFIX name "\n"                                                                   \
  ".type " CP_PREFIX name ", %function\n"                                                          \
  CP_PREFIX name ":\n"                                                                             \
  ".cfi_startproc\n" body "\n.cfi_endproc\n"                                                       \
  ".size " CP_PREFIX name ", . - " CP_PREFIX name "\n"
// clang-format on

_Static_assert (offsetof (struct cp_instance, tls_offset) == 0
                    && offsetof (struct cp_instance, has_hints) == 8
                    && offsetof (struct cp_instance, canary) == 16
                    && offsetof (struct cp_shard, thread) == 8,
                "assembly reads these");

#endif
