/* The timer interrupts the function that it also calls.  */
#include <compactprof.h>

#define SYSTICK ((volatile unsigned *)0xe000e010)
#define TICKS 2000

void uart_send (const void *data, size_t size, void *context);

static volatile unsigned ticks;

__attribute__ ((noipa)) static void
step (void)
{
}

void
tick (void)
{
  step (); /* count: 2000 */
  if (++ticks == TICKS)
    {
      SYSTICK[0] = 0;
      *(volatile unsigned *)0xe000ed04 = 1 << 25; /* Nor is one left pending.  */
    }
}

int
main (void)
{
  SYSTICK[1] = 397;
  SYSTICK[0] = 7;
  for (int i = 0; i < 200000; i++)
    step ();
  while (ticks < TICKS)
    ;
  compactprof_write_text (uart_send, NULL);
  return 0;
}
