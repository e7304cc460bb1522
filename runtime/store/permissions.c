/* SPDX-License-Identifier: MIT-0  */
#include "permissions.h"
#include <linux/limits.h>

#define ACCESS_LIST "system.posix_acl_access"

static bool
copy_owner (long to, const struct stat *from)
{
  struct stat made;
  if (cp_status_of_file (to, &made) != 0)
    return false;
  if (made.st_uid == from->st_uid && made.st_gid == from->st_gid)
    return true;
  long error = cp_set_file_owner (to, from->st_uid, from->st_gid);
  /* An owner outside the file's group cannot keep that.  */
  return !error || (error == -EPERM && made.st_uid == from->st_uid);
}

/* Access control lists are in this name space.  Others may be beyond this user's rights.  */
static bool
governs_access (const char *name)
{
  const char space[] = "system.";
  return __builtin_strlen (name) >= sizeof space
         && !__builtin_memcmp (name, space, sizeof space - 1);
}

static bool
copy_attributes (struct cp_pool *pool, long to, long from)
{
  char *names = cp_pool_allocate (pool, XATTR_LIST_MAX + 1 + XATTR_SIZE_MAX);
  if (!names)
    return false;
  char *value = names + XATTR_LIST_MAX + 1;
  long size = cp_list_attributes (from, names, XATTR_LIST_MAX);
  if (size < 0)
    return size == -EOPNOTSUPP || size == -ENOSYS;
  /* The directory may have handed down a list that the original lacks.  */
  cp_remove_attribute (to, ACCESS_LIST);
  for (const char *name = names; name < names + size; name += __builtin_strlen (name) + 1)
    {
      long length = cp_get_attribute (from, name, value, XATTR_SIZE_MAX);
      if ((length < 0 || cp_set_attribute (to, name, value, length) != 0) && governs_access (name))
        return false;
    }
  return true;
}

bool
cp_copy_permissions (struct cp_pool *pool, long to, const struct cp_locked_file *from)
{
  return copy_owner (to, &from->status) && copy_attributes (pool, to, from->fd)
         && cp_set_file_mode (to, from->status.st_mode & 0777) == 0;
}
