/* Not instrumented.  Sends what -fprofile-info-section=gcov_info keeps: each unit's name with a
   zero byte, then its .gcda file.  */
#include <stddef.h>
#include <gcov.h>

void uart_send (const void *data, size_t size, void *context);

extern const struct gcov_info *const __start_gcov_info[], *const __stop_gcov_info[];

static void
send_name (const char *name, void *context)
{
  do
    uart_send (name, 1, context);
  while (*name++);
}

static void
send_data (const void *data, unsigned size, void *context)
{
  uart_send (data, size, context);
}

void
send_gcov_info (void)
{
  for (const struct gcov_info *const *info = __start_gcov_info; info != __stop_gcov_info; info++)
    __gcov_info_to_gcda (*info, send_name, send_data, NULL, NULL);
}
