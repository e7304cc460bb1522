/* Summing a profile's runs, so that it stays small.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_FOLD_H
#define CP_STORE_FOLD_H

#include "locked-file.h"

/* Whether the file has enough appended to it, or is damaged.  */
bool cp_fold_is_due (const struct cp_locked_file *);

/* Whether a copy made by this process could have the file's owner.  */
bool cp_may_fold (const struct cp_locked_file *);

/* Replaces the file by its folded form, unless that means waiting.  On failure it stays as it is.
 */
bool cp_fold (struct cp_locked_file *);

#endif
