/* Making a copy as accessible as its original.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_PERMISSIONS_H
#define CP_STORE_PERMISSIONS_H

#include "locked-file.h"

/* Gives the file TO the owner, mode, access control list and other attributes of FROM.  */
bool cp_copy_permissions (struct cp_pool *, long to, const struct cp_locked_file *from);

#endif
