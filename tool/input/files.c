/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "files.h"
#include "gcov/gcda.h"
#include "support/staging.h"
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define DEFAULT_PROFILE "prof.bin"
#define PIPE_CHUNK 65536
#define RANGE_LOCK_ATTEMPTS 5000
#define RANGE_LOCK_RETRY_USEC 1000

bool
read_open_file (int fd, GByteArray *buffer, const struct stat *status)
{
  bool regular = S_ISREG (status->st_mode);
  for (size_t size = 0;;)
    {
      size_t wanted = regular ? status->st_size - size : PIPE_CHUNK;
      if (size + wanted > G_MAXINT)
        return errno = EFBIG, false;
      g_byte_array_set_size (buffer, size + wanted);
      ssize_t got = wanted ? read (fd, buffer->data + size, wanted) : 0;
      g_byte_array_set_size (buffer, size += MAX (got, 0));
      if (got <= 0)
        return got == 0;
    }
}

bool
read_file (const char *path, GByteArray *buffer, struct stat *status)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    return false;
  int error = fstat (fd, status) != 0               ? errno
              : S_ISDIR (status->st_mode)           ? EISDIR
              : !S_ISREG (status->st_mode)          ? EINVAL
              : read_open_file (fd, buffer, status) ? 0
                                                    : errno;
  close (fd);
  errno = error;
  return !error;
}

/* The role that NAME implies, or ROLE_PROFILE if none.  *OWNER_LENGTH is set to the length of the
   name of the profile that a companion belongs to.  */
static enum file_role
role_of_name (const char *name, size_t *owner_length)
{
  static const struct
  {
    const char *suffix, *digits;
    enum file_role role;
  } companions[] = { { CP_SIBLING_SUFFIX, "0123456789", ROLE_SIBLING },
                     { CP_EXTRA_SUFFIX, "0123456789", ROLE_SIBLING },
                     { CP_TEMPORARY_SUFFIX, "0123456789", ROLE_TEMPORARY },
                     { CP_LIVE_SUFFIX, "0123456789abcdef", ROLE_SIDE_FILE } };
  *owner_length = 0;
  if (g_str_has_suffix (name, GCDA_SUFFIX))
    return ROLE_GCDA;
  if (g_str_has_prefix (name, STAGING_PREFIX) && strlen (name) == STAGING_NAME_LENGTH)
    return ROLE_TEMPORARY;
  for (size_t i = 0; i < G_N_ELEMENTS (companions); i++)
    {
      const char *suffix = g_strrstr (name, companions[i].suffix);
      const char *number = suffix ? suffix + strlen (companions[i].suffix) : "";
      size_t digits = strspn (number, companions[i].digits);
      if (digits > 0 && !number[digits]
          && (strspn (number, "0123456789") == digits || digits == 16))
        {
          *owner_length = suffix - name;
          return companions[i].role;
        }
    }
  return ROLE_PROFILE;
}

char *
companion_owner (const char *path)
{
  size_t length;
  role_of_name (path, &length);
  return length ? g_strndup (path, length) : NULL;
}

/* Most files of a build tree need not be opened.  */
static bool
is_build_product (const char *name)
{
  static const char *const suffixes[] = { ".o",   ".gcno", ".d", ".c",  ".h",  ".cc",  ".cpp",
                                          ".hpp", ".lo",   ".a", ".so", ".Po", ".Plo", NULL };
  const char *suffix = strrchr (name, '.');
  return suffix && g_strv_contains (suffixes, suffix);
}

bool
starts_like_profile (const char *path)
{
  char magic[CP_MAGIC_SIZE];
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return false;
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    {
      warning ("%s: cannot tell whether this is a profile: %s", path, g_strerror (errno));
      return false;
    }
  bool found = read (fd, magic, sizeof magic) == sizeof magic
               && memcmp (magic, CP_MAGIC, sizeof magic) == 0;
  close (fd);
  return found;
}

uint64_t
profile_id_at (const char *path)
{
  struct cp_header start, header;
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  bool known
      = fd >= 0 && read (fd, &start, sizeof start) == sizeof start
        && cp_header_parse (&header, (struct cp_bytes){ start.magic, sizeof start }) == CP_OK;
  if (fd >= 0)
    close (fd);
  return known ? header.id : 0;
}

void
lock_out_writers (int fd)
{
  /* A program in a sandbox takes only the second kind of lock.  Where the two are one, as on SMB,
     the first already keeps the second from being had, so the wait has a bound.  */
  flock (fd, LOCK_EX);
  for (int i = 0;
       i < RANGE_LOCK_ATTEMPTS && fcntl (fd, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK }) != 0
       && errno == EAGAIN;
       i++)
    g_usleep (RANGE_LOCK_RETRY_USEC);
}

/* Users' files may be named like companions, so only the default profile's go by name alone.  Those
   count even if damaged or unreadable, so that the user hears of it.  */
static bool
is_ours (const FTSENT *entry, enum file_role role, size_t owner_length)
{
  if (role == ROLE_PROFILE)
    return g_str_equal (entry->fts_name, DEFAULT_PROFILE)
               ? g_file_test (entry->fts_path, G_FILE_TEST_IS_REGULAR)
               : !is_build_product (entry->fts_name) && starts_like_profile (entry->fts_path);
  if (owner_length == 0
      || (owner_length == strlen (DEFAULT_PROFILE)
          && g_str_has_prefix (entry->fts_name, DEFAULT_PROFILE)))
    return true;
  g_autofree char *owner
      = g_strndup (entry->fts_path, entry->fts_pathlen - entry->fts_namelen + owner_length);
  return starts_like_profile (owner) || starts_like_profile (entry->fts_path);
}

static int
by_path (const void *left, const void *right)
{
  return strcmp (*(char *const *)left, *(char *const *)right);
}

struct listing
list_directory (const char *directory, bool with_profiles)
{
  struct listing listing;
  for (size_t role = 0; role < ROLE_COUNT; role++)
    listing.paths[role] = g_ptr_array_new_with_free_func (g_free);
  char *roots[] = { (char *)directory, NULL };
  FTS *walk = fts_open (roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
  if (!walk)
    fail_system ("read", directory);
  for (FTSENT *entry; (entry = fts_read (walk));)
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
      {
        errno = entry->fts_errno;
        if (entry->fts_level == FTS_ROOTLEVEL)
          fail_system ("read", directory);
        warning ("%s: not searched: %s", entry->fts_path, g_strerror (errno));
      }
    else if (entry->fts_info == FTS_D && g_str_equal (entry->fts_name, ".git"))
      fts_set (walk, entry, FTS_SKIP);
    else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC)
      {
        size_t owner_length;
        enum file_role role = role_of_name (entry->fts_name, &owner_length);
        if (role == ROLE_GCDA || (with_profiles && is_ours (entry, role, owner_length)))
          g_ptr_array_add (listing.paths[role], g_strdup (entry->fts_path));
      }
  fts_close (walk);
  for (size_t role = 0; role < ROLE_COUNT; role++)
    g_ptr_array_sort (listing.paths[role], by_path);
  return listing;
}

void
listing_clear (struct listing *listing)
{
  for (size_t role = 0; role < ROLE_COUNT; role++)
    g_clear_pointer (&listing->paths[role], g_ptr_array_unref);
}

/* Leads from a profile's name to a list of its companions' names.  */
static GHashTable *
companions_in (const char *directory)
{
  static GHashTable *directories;
  if (!directories)
    directories = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *companions = g_hash_table_lookup (directories, directory);
  if (companions)
    return companions;
  companions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (directories, g_strdup (directory), companions);
  g_autoptr (GDir) entries = g_dir_open (directory, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      size_t owner_length;
      role_of_name (name, &owner_length);
      if (owner_length == 0)
        continue;
      char *owner = g_strndup (name, owner_length);
      g_hash_table_insert (
          companions, owner,
          g_slist_prepend (g_hash_table_lookup (companions, owner), g_strdup (name)));
    }
  return companions;
}

static void
add_companions (GPtrArray *paths, const char *profile, enum file_role role)
{
  g_autofree char *directory = g_path_get_dirname (profile), *name = g_path_get_basename (profile);
  size_t owner_length;
  for (GSList *next = g_hash_table_lookup (companions_in (directory), name); next;
       next = next->next)
    if (role_of_name (next->data, &owner_length) == role)
      g_ptr_array_add (paths, g_strconcat (profile, (char *)next->data + owner_length, NULL));
}

GPtrArray *
list_companions (const char *profile, enum file_role role)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  add_companions (paths, profile, role);
  g_autofree char *target
      = g_file_test (profile, G_FILE_TEST_IS_SYMLINK) ? realpath (profile, NULL) : NULL;
  if (target)
    add_companions (paths, target, role);
  g_ptr_array_sort (paths, by_path);
  return paths;
}
