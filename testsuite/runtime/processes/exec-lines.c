/* Seven children call exec.  Two are still there after the first call, and one after the second. */
#include <sys/wait.h>
#include <unistd.h>

static volatile int sink;

int
main (void)
{
  for (int i = 0; i < 7; i++)
    {
      if (fork () == 0)
        {
          char *words[] = { "true", NULL };
          const char *first = i < 2 ? "/absent" : "/bin/true",
                     *second = i ? "/bin/true" : "/absent";
          execv (first, words);                   /* count: 7 */
          if (sink == 0)                          /* count: 2 */
            execl (second, "true", (char *)NULL); /* count: 2 */
          sink++;                                 /* count: 1 */
          _exit (0);
        }
      wait (NULL); /* count: 7 */
    }
}
