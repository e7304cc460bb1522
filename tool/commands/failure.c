/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "failure.h"
#include <stdlib.h>

void
fail_on (const GError *error)
{
  if (!error)
    return;
  print_error (error);
  exit (STATUS_FAILED);
}
