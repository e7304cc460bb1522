/* The file: u32 checksum of the rest; string, the directory's own path; varint number of links, and
   a string for each; then for each entry a string name and its fields as varints.  A ledger
   that fails its checksum is taken as empty.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "ledger.h"
#include "support/staging.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The bytes that locks are taken on.  */
enum
{
  WRITING_BYTE,
  ATTENDANCE_BYTE
};

struct ledger
{
  char *directory;
  GHashTable *entries, *links;
  int fd; /* While it is locked; else -1.  */
  bool changed;
};

struct ledgers
{
  GHashTable *by_directory, *covered;
};

static int
open_ledger (const char *directory, int flags, mode_t mode)
{
  g_autofree char *path = g_build_filename (directory, LEDGER_NAME, NULL);
  return open (path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, mode);
}

static void
decode (struct ledger *ledger, struct cp_bytes bytes)
{
  struct cp_reader in = cp_reader_over (bytes);
  uint32_t checksum = cp_read_u32 (&in);
  if (in.failed || checksum != cp_checksum (in.next, cp_reader_left (&in)))
    return;
  /* In a copy of a build tree, the links still lead to the original.  */
  bool is_copy = cp_bytes_compare (cp_read_string (&in), cp_text (ledger->directory)) != 0;
  for (uint64_t links = cp_read_varint (&in); links > 0 && !in.failed; links--)
    {
      g_autofree char *link = bytes_to_string (cp_read_string (&in));
      if (!is_copy)
        path_set_add (ledger->links, link);
    }
  while (cp_reader_left (&in) > 0)
    {
      struct ledger_entry *entry = g_new (struct ledger_entry, 1);
      g_hash_table_replace (ledger->entries, bytes_to_string (cp_read_string (&in)), entry);
      entry->created = cp_read_varint (&in);
      entry->replaced = cp_read_varint (&in);
      entry->written = cp_read_varint (&in);
      entry->code = cp_read_varint (&in);
      entry->has_unkept_runs = cp_read_varint (&in);
      entry->is_provisional = cp_read_varint (&in);
    }
}

static void
encode (struct cp_writer *out, const struct ledger *ledger)
{
  g_autoptr (GPtrArray) links = path_set_list (ledger->links),
                        names = path_set_list (ledger->entries);
  cp_write_u32 (out, 0);
  cp_write_string (out, cp_text (ledger->directory));
  cp_write_varint (out, links->len);
  for (EACH (char, link, links))
    cp_write_string (out, cp_text (link));
  for (EACH (char, name, names))
    {
      const struct ledger_entry *entry = g_hash_table_lookup (ledger->entries, name);
      cp_write_string (out, cp_text (name));
      cp_write_varint (out, entry->created);
      cp_write_varint (out, entry->replaced);
      cp_write_varint (out, entry->written);
      cp_write_varint (out, entry->code);
      cp_write_varint (out, entry->has_unkept_runs);
      cp_write_varint (out, entry->is_provisional);
    }
  uint32_t checksum = cp_checksum (out->data + sizeof checksum, out->size - sizeof checksum);
  memcpy (out->data, &checksum, sizeof checksum);
}

static void
read_ledger (struct ledger *ledger)
{
  int fd = open_ledger (ledger->directory, O_RDONLY, 0);
  struct stat status;
  if (fd < 0)
    return;
  if (fstat (fd, &status) == 0 && S_ISREG (status.st_mode) && status.st_size < G_MAXINT)
    {
      g_autofree unsigned char *bytes = g_malloc (status.st_size + 1);
      ssize_t size = read (fd, bytes, status.st_size);
      decode (ledger, (struct cp_bytes){ bytes, MAX (size, 0) });
    }
  close (fd);
}

/* In place, since the file is also the lock.  */
static void
save_ledger (const struct ledger *ledger)
{
  g_autofree char *path = g_build_filename (ledger->directory, LEDGER_NAME, NULL);
  if (g_hash_table_size (ledger->entries) + g_hash_table_size (ledger->links) == 0)
    {
      unlink (path);
      return;
    }
  if (!ledger->changed)
    return;
  struct cp_pool pool = { 0 };
  struct cp_writer out = { .pool = &pool };
  encode (&out, ledger);
  if (!overwrite_file (ledger->fd, out.data, out.size))
    warning ("%s: cannot write: %s", path, g_strerror (errno));
  cp_pool_release (&pool);
}

static void
close_ledger (void *data)
{
  struct ledger *ledger = data;
  if (ledger->fd >= 0)
    {
      save_ledger (ledger);
      close (ledger->fd);
    }
  g_hash_table_unref (ledger->entries);
  g_hash_table_unref (ledger->links);
  g_free (ledger->directory);
  g_free (ledger);
}

static struct ledger *
ledger_of (struct ledgers *ledgers, const char *directory)
{
  struct ledger *ledger = g_hash_table_lookup (ledgers->by_directory, directory);
  if (ledger)
    return ledger;
  ledger = g_new (struct ledger, 1);
  *ledger = (struct ledger){ g_strdup (directory),
                             g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                             path_set_new (), -1, false };
  g_hash_table_insert (ledgers->by_directory, ledger->directory, ledger);
  read_ledger (ledger);
  return ledger;
}

struct ledgers *
ledgers_new (void)
{
  struct ledgers *ledgers = g_new (struct ledgers, 1);
  ledgers->by_directory = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, close_ledger);
  ledgers->covered = path_set_new ();
  return ledgers;
}

void
ledgers_unlock (struct ledgers *ledgers)
{
  g_hash_table_remove_all (ledgers->by_directory);
  g_hash_table_remove_all (ledgers->covered);
}

void
ledgers_free (struct ledgers *ledgers)
{
  g_hash_table_unref (ledgers->by_directory);
  g_hash_table_unref (ledgers->covered);
  g_free (ledgers);
}

struct ledger_entry
ledgers_find (struct ledgers *ledgers, const char *gcda_path)
{
  g_autofree char *directory = g_path_get_dirname (gcda_path);
  const struct ledger_entry *entry
      = g_hash_table_lookup (ledger_of (ledgers, directory)->entries, strrchr (gcda_path, '/') + 1);
  return entry ? *entry : (struct ledger_entry){ 0 };
}

void
ledgers_record (struct ledgers *ledgers, const char *gcda_path, const struct ledger_entry *entry)
{
  g_autofree char *directory = g_path_get_dirname (gcda_path);
  const char *name = strrchr (gcda_path, '/') + 1;
  struct ledger *ledger = ledger_of (ledgers, directory);
  ledger->changed = true;
  if (entry)
    g_hash_table_replace (ledger->entries, g_strdup (name), g_memdup2 (entry, sizeof *entry));
  else
    g_hash_table_remove (ledger->entries, name);
}

/* Whoever may replace the directory's files may lock it.  */
static int
open_or_create (const char *directory)
{
  int fd = open_ledger (directory, O_RDWR, 0);
  struct stat status;
  if (fd >= 0 || errno != ENOENT || g_mkdir_with_parents (directory, 0777) != 0
      || stat (directory, &status) != 0)
    return fd;
  mode_t mode = status.st_mode & (status.st_mode & S_ISVTX ? 0644 : 0666);
  if ((fd = open_ledger (directory, O_RDWR | O_CREAT | O_EXCL, mode)) >= 0)
    fchmod (fd, mode);
  return fd < 0 && errno == EEXIST ? open_or_create (directory) : fd;
}

static int
lock_byte (int fd, int command, struct flock *range, short type, off_t byte)
{
  *range = (struct flock){ .l_type = type, .l_start = byte, .l_len = 1 };
  return TEMP_FAILURE_RETRY (fcntl (fd, command, range));
}

/* Sets *FD, or returns false if the ledger is busy.  */
static bool
lock_ledger (const char *directory, bool wait, int *fd)
{
  struct flock range;
  for (struct stat status; (*fd = open_or_create (directory)) >= 0; close (*fd))
    if (lock_byte (*fd, wait ? F_OFD_SETLKW : F_OFD_SETLK, &range, F_WRLCK, WRITING_BYTE) != 0
        && (errno == EAGAIN || errno == EACCES))
      return close (*fd), false;
    else if (fstat (*fd, &status) != 0 || status.st_nlink > 0)
      break;
  return true;
}

bool
ledgers_lock (struct ledgers *ledgers, GHashTable *directories, bool wait)
{
  ledgers_unlock (ledgers);
  /* In order, so that two processes cannot wait for each other.  Only names with %p give more
     directories than there are descriptors, and no other process writes to those.  */
  g_autoptr (GPtrArray) sorted = path_set_list (directories);
  size_t descriptors_left = spare_descriptors ();
  for (EACH (char, directory, sorted))
    {
      int fd = -1;
      if (descriptors_left > 0 && !lock_ledger (directory, wait, &fd))
        return ledgers_unlock (ledgers), false;
      descriptors_left -= fd >= 0;
      ledger_of (ledgers, directory)->fd = fd;
      path_set_add (ledgers->covered, directory);
    }
  return true;
}

bool
ledgers_cover (const struct ledgers *ledgers, GHashTable *directories)
{
  g_autoptr (GPtrArray) wanted = path_set_list (directories);
  for (EACH (char, directory, wanted))
    if (!g_hash_table_contains (ledgers->covered, directory))
      return false;
  return true;
}

static void
add_link (struct ledgers *ledgers, const char *from, const char *to)
{
  struct ledger *ledger = ledger_of (ledgers, from);
  if (ledger->fd >= 0 && !g_str_equal (from, to))
    ledger->changed |= path_set_add (ledger->links, to);
}

const char *
ledgers_choose_hub (struct ledgers *ledgers, GHashTable *directories)
{
  g_autoptr (GPtrArray) sorted = path_set_list (directories);
  for (EACH (char, directory, sorted))
    if (ledger_of (ledgers, directory)->fd >= 0)
      return directory;
  return NULL;
}

void
ledgers_link (struct ledgers *ledgers, GHashTable *directories, const char *hub)
{
  g_autoptr (GPtrArray) spokes = path_set_list (directories);
  for (EACH (char, spoke, spokes))
    if (ledger_of (ledgers, spoke)->fd >= 0 && ledger_of (ledgers, hub)->fd >= 0)
      {
        add_link (ledgers, spoke, hub);
        add_link (ledgers, hub, spoke);
      }
}

void
ledgers_add_linked (struct ledgers *ledgers, GHashTable *directories, GHashTable *known)
{
  g_autoptr (GPtrArray) queue = path_set_list (directories);
  for (guint i = 0; i < queue->len; i++)
    {
      g_autoptr (GPtrArray) links = path_set_list (ledger_of (ledgers, queue->pdata[i])->links);
      /* A link that is not returned leads to a directory that has since been made anew.  */
      for (EACH (char, link, links))
        if (!(known && g_hash_table_contains (known, link))
            && g_hash_table_contains (ledger_of (ledgers, link)->links, queue->pdata[i])
            && path_set_add (directories, link))
          g_ptr_array_add (queue, link);
    }
}

int
ledger_attend (const char *directory)
{
  struct flock range;
  int fd = open_ledger (directory, O_RDONLY, 0);
  if (fd >= 0)
    lock_byte (fd, F_OFD_SETLK, &range, F_RDLCK, ATTENDANCE_BYTE);
  return fd;
}

bool
ledger_is_attended (const char *directory)
{
  struct flock range;
  int fd = open_ledger (directory, O_RDONLY, 0);
  if (fd < 0)
    return false;
  bool attended = lock_byte (fd, F_OFD_GETLK, &range, F_WRLCK, ATTENDANCE_BYTE) == 0
                  && range.l_type != F_UNLCK;
  close (fd);
  return attended;
}
