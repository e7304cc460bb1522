/* Built without instrumentation, like another library.  */
#include <unistd.h>

int
hidden_chroot (const char *path)
{
  return chroot (path);
}

int
hidden_setuid (uid_t user)
{
  return setuid (user);
}

void
hidden_exit (int status)
{
  _exit (status);
}
