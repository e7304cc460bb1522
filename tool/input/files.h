/* Reading files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FILES_H
#define TOOL_FILES_H

#include "model/model.h"
#include <sys/stat.h>

/* Replace BUFFER's contents by the file's, and set *STATUS.  Return false with errno set.  */
bool read_file (const char *path, GByteArray *buffer, struct stat *status);

/* The same for an open file, of which no more than STATUS's size is read if it is regular.  */
bool read_open_file (int fd, GByteArray *buffer, const struct stat *status);

/* Whether PATH is a regular file whose first SIZE bytes could be read.  If not, errno is 0 unless
   an error is the cause.  */
bool read_start (const char *path, void *data, size_t size);

/* A private copy of a file that may be mostly holes, or null with errno set.  Mapping the file
   itself could raise SIGBUS where the disk is full.  */
GBytes *copy_sparse_file (int fd);

/* What to say of a file after a call has set errno.  The string lasts.  */
const char *unreadable (void);

static inline struct cp_bytes
buffer_bytes (const GByteArray *buffer)
{
  return (struct cp_bytes){ buffer->data, buffer->len };
}

static inline struct cp_bytes
shared_bytes (GBytes *bytes)
{
  return (struct cp_bytes){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

#endif
