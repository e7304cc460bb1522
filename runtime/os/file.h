/* The system calls that keep a profile.  Failures are negated error numbers, and no call gives
   EINTR.  Those marked "plain" use only system calls that libgcov makes too.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_OS_FILE_H
#define CP_OS_FILE_H

#include <asm/stat.h>
#include <linux/errno.h>
#include <linux/fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Plain.  Gives a descriptor that no exec inherits and that is none of the standard streams.  */
long cp_open (const char *path, int flags, unsigned mode);
long cp_close (long fd);

/* As cp_open, but spares the file system the update of the time of access where it may.  */
long cp_open_unnoticed (const char *path, int flags, unsigned mode);

/* Plain.  One transfer, which may be short.  */
long cp_read (long fd, void *data, size_t size);
long cp_write (long fd, const void *data, size_t size);
long cp_seek (long fd, uint64_t offset);
long cp_seek_end (long fd);
long cp_set_file_flags (long fd, int flags);
long cp_make_directory (const char *path);

long cp_read_at (long fd, void *data, size_t size, uint64_t offset);

long cp_status_of_file (long fd, struct stat *);
long cp_status_of_path (const char *path, struct stat *);
long cp_status_of_link (const char *path, struct stat *);
long cp_read_link (const char *path, char *target, size_t size);
long cp_remove_file (const char *path);
long cp_rename_file (const char *from, const char *to);

static inline bool
cp_is_regular (const struct stat *status)
{
  return (status->st_mode & 0170000) == 0100000;
}

static inline bool
cp_is_link (const struct stat *status)
{
  return (status->st_mode & 0170000) == 0120000;
}

static inline bool
cp_same_file (const struct stat *a, const struct stat *b)
{
  return a->st_ino == b->st_ino && a->st_dev == b->st_dev;
}

/* Whether two machines could append to the file at the same offset.  */
bool cp_is_remote (long fd, const struct stat *);

/* flock, without waiting: -EAGAIN if someone is in the way.  */
long cp_try_flock (long fd, int operation);

/* Plain.  The same for an fcntl lock of the open file, of TYPE F_WRLCK or F_UNLCK, on the first
   LENGTH bytes; 0 means all.  */
long cp_try_range_lock (long fd, int type, uint64_t length);

/* Plain.  The length of the fcntl lock that keeps FD from the first byte, or 0.  */
uint64_t cp_blocking_range (long fd);

long cp_set_file_mode (long fd, unsigned mode);

/* Gives -ENOSYS, and makes no such call, under a seccomp filter, which may kill for it.  */
long cp_set_file_owner (long fd, unsigned user, unsigned group);

/* Extended attributes.  */
long cp_list_attributes (long fd, char *names, size_t size);
long cp_get_attribute (long fd, const char *name, void *value, size_t size);
long cp_set_attribute (long fd, const char *name, const void *value, size_t size);
long cp_remove_attribute (long fd, const char *name);

/* Sleeps that long, or until FD, unless it is negative, can be written to or has lost
   its reader.  Returns false if the time ran out.  */
bool cp_await_file (long fd, unsigned microseconds);

/* Whether SIGHUP, SIGINT, SIGQUIT or SIGTERM is blocked and waiting.  */
bool cp_asked_to_end (void);

unsigned cp_file_user (void);

/* 0 if the kernel has none to give.  */
uint64_t cp_random_file_id (void);

#endif
