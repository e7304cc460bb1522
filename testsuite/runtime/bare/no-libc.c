/* A Linux program with no C library, and so no thread pointer.  */
typedef void function (void);
extern function *__init_array_start[], *__init_array_end[], *__fini_array_start[],
    *__fini_array_end[];

static volatile int sink;

__attribute__ ((noipa)) static void
step (int divisor)
{
  sink = 1000 / divisor;
}

__attribute__ ((no_profile_instrument_function)) void
run_program (void)
{
#ifdef EARLY
  step (1);
#endif
  for (function **each = __init_array_start; each < __init_array_end; each++)
    (*each) ();
  for (int i = 1; i <= 100; i++)
    step (i % 3 + 1);
  for (function **each = __fini_array_end; each-- > __fini_array_start;)
    (*each) ();
}

#ifdef __x86_64__
__asm__ (".text; .globl _start; _start: call run_program; mov $231, %eax; xor %edi, %edi; syscall");
#else
__asm__ (".text; .globl _start; _start: bl run_program; mov x8, 94; mov x0, 0; svc 0");
#endif
