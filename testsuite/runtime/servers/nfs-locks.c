/* Preloaded, this gives flock the rule that it has on NFS: a lock needs a descriptor that is open
   for the matching kind of access.  */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

int
flock (int fd, int operation)
{
  int access = fcntl (fd, F_GETFL) & O_ACCMODE;
  if ((operation & LOCK_EX && access == O_RDONLY) || (operation & LOCK_SH && access == O_WRONLY))
    return errno = EBADF, -1;
  return syscall (SYS_flock, fd, operation);
}
