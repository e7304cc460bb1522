/* Not instrumented.  Runs the work on the board, and sends the counts, either way.  */
#include "../work.h"
#include <compactprof.h>

void uart_send (const void *data, size_t size, void *context);
void send_gcov_info (void);

int
uninstrumented (int x)
{
  return x;
}

/* For the debugger.  */
__attribute__ ((noipa)) void
finished (void)
{
}

int
main (void)
{
  work (100);
  finished ();
#if defined WITH_LIBGCOV
  send_gcov_info ();
#elif !defined SILENT
  compactprof_write (uart_send, NULL);
#endif
  return 0;
}
