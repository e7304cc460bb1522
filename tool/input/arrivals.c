/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "arrivals.h"
#include "files.h"
#include "format/scan.h"
#include "listing.h"
#include "model/lots.h"
#include <fcntl.h>
#include <unistd.h>

/* The profile or a sibling.  It is kept open so that no file that replaces it gets its inode.  */
struct tail
{
  int fd;
  ino_t inode;
  off_t read_until;
};

struct arrivals
{
  char *profile;
  GHashTable *tails;               /* By path.  */
  struct cp_profile *descriptions; /* Every module so far.  */
  struct cp_pool pool;
  struct cp_table known; /* The set of module ids and places.  */
  struct cp_profile *news;
  GByteArray *buffer;
};

static void
close_tail (void *data)
{
  close (((struct tail *)data)->fd);
  g_free (data);
}

struct arrivals *
arrivals_new (const char *profile)
{
  struct arrivals *arrivals = g_new0 (struct arrivals, 1);
  arrivals->profile = g_strdup (profile);
  arrivals->tails = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, close_tail);
  arrivals->descriptions = profile_new ();
  arrivals->buffer = g_byte_array_new ();
  return arrivals;
}

void
arrivals_forget (struct arrivals *arrivals)
{
  cp_pool_release (&arrivals->pool);
  arrivals->known = (struct cp_table){ 0 };
}

void
arrivals_free (struct arrivals *arrivals)
{
  arrivals_forget (arrivals);
  g_free (arrivals->profile);
  g_hash_table_unref (arrivals->tails);
  profile_free (arrivals->descriptions);
  g_byte_array_unref (arrivals->buffer);
  g_free (arrivals);
}

static bool
note_run (void *context, struct cp_run *run)
{
  struct arrivals *arrivals = context;
  uint64_t place = run_place_hash (run);
  if (cp_table_find (&arrivals->known, run->module_id, place)
      || !cp_profile_describes (arrivals->descriptions, run->module_id))
    return false;
  cp_table_get (&arrivals->known, &arrivals->pool, run->module_id, place, KEY_ONLY);
  if (!arrivals->news)
    arrivals->news = profile_new ();
  profile_copy_module (arrivals->news, arrivals->descriptions,
                       find_module (arrivals->descriptions, run->module_id));
  run->runs = run->sum_max = 0;
  cp_profile_add_run (arrivals->news, run, 1);
  return false;
}

/* What follows the last whole record may be an append that is half done.  */
static size_t
whole_size (struct cp_bytes bytes)
{
  struct cp_scan scan;
  size_t size = 0;
  if (cp_scan_start (&scan, bytes) == CP_OK)
    for (struct cp_record record; cp_scan_next (&scan, &record);)
      if (record.damage == CP_WHOLE)
        size = record.offset + record.size;
  return size;
}

static struct tail *
tail_of (struct arrivals *arrivals, const char *path, struct stat *status)
{
  struct tail *tail = g_hash_table_lookup (arrivals->tails, path);
  if (stat (path, status) != 0)
    return NULL;
  if (tail && tail->inode == status->st_ino)
    return tail;
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    return NULL;
  fstat (fd, status);
  tail = g_memdup2 (&(struct tail){ fd, status->st_ino, 0 }, sizeof *tail);
  g_hash_table_replace (arrivals->tails, g_strdup (path), tail);
  return tail;
}

static void
read_tail (struct arrivals *arrivals, const char *path)
{
  struct stat status;
  struct tail *tail = tail_of (arrivals, path, &status);
  if (!tail || (status.st_size -= tail->read_until) <= 0
      || lseek (tail->fd, tail->read_until, SEEK_SET) < 0
      || !read_open_file (tail->fd, arrivals->buffer, &status))
    return;
  struct cp_bytes bytes = buffer_bytes (arrivals->buffer);
  tail->read_until += bytes.size = whole_size (bytes);
  cp_profile_read (arrivals->descriptions, bytes,
                   &(struct cp_read_options){ .context = arrivals, .select = note_run });
}

struct cp_profile *
arrivals_take (struct arrivals *arrivals)
{
  forget_companions ();
  g_autoptr (GPtrArray) siblings = list_companions (arrivals->profile, ROLE_SIBLING);
  read_tail (arrivals, arrivals->profile);
  for (EACH (char, sibling, siblings))
    read_tail (arrivals, sibling);
  return g_steal_pointer (&arrivals->news);
}
