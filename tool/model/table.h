/* Tables for the terminal.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_TABLE_H
#define TOOL_TABLE_H

#include <glib.h>

enum column_kind
{
  COLUMN_NUMBER, /* Set to the right, and never shortened.  */
  COLUMN_TEXT,   /* May lose its end.  */
  COLUMN_PATH    /* May lose its start.  */
};

typedef struct table table_t;

struct table *table_new (void);
void table_free (struct table *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (table_t, table_free)

/* All columns come before the first cell.  */
void table_add_column (struct table *, const char *title, enum column_kind);

/* Takes TEXT, which has no control characters.  Cells fill the rows from left to right.  */
void table_add_cell (struct table *, char *text);

/* Shortens what it must to fit WIDTH, unless that is 0.  */
void table_write (const struct table *, GString *text, size_t width);

/* That of standard output, or 0 if it is no terminal and COLUMNS is not set.  */
size_t terminal_width (void);

/* A new copy of TEXT that takes at most WIDTH places, unless that is 0.  */
char *shorten (const char *text, size_t width, enum column_kind);

#endif
