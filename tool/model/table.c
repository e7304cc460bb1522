/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "table.h"
#include <sys/ioctl.h>
#include <unistd.h>

#define GAP "  "
#define ELLIPSIS "..."
constexpr int NARROWEST = 10;

/* With no width to keep to, longer cells push their neighbours along.  */
constexpr int WIDEST = 48;

struct table
{
  GArray *kinds;
  GPtrArray *cells; /* The titles are the first row.  */
};

struct table *
table_new (void)
{
  struct table *table = g_new (struct table, 1);
  table->kinds = g_array_new (false, false, sizeof (enum column_kind));
  table->cells = g_ptr_array_new_with_free_func (g_free);
  return table;
}

void
table_free (struct table *table)
{
  g_array_unref (table->kinds);
  g_ptr_array_unref (table->cells);
  g_free (table);
}

void
table_add_column (struct table *table, const char *title, enum column_kind kind)
{
  g_array_append_val (table->kinds, kind);
  table_add_cell (table, g_strdup (title));
}

void
table_add_cell (struct table *table, char *text)
{
  g_ptr_array_add (table->cells, g_utf8_make_valid (text, -1));
  g_free (text);
}

static size_t
letter_width (const char *text)
{
  gunichar letter = g_utf8_get_char (text);
  return g_unichar_iszerowidth (letter) ? 0 : g_unichar_iswide (letter) ? 2 : 1;
}

static size_t
text_width (const char *text)
{
  size_t width = 0;
  for (; *text; text = g_utf8_next_char (text))
    width += (unsigned char)*text < 0x80 ? 1 : letter_width (text);
  return width;
}

char *
shorten (const char *text, size_t width, enum column_kind kind)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  size_t left = text_width (valid), room = MAX (width, NARROWEST) - strlen (ELLIPSIS);
  if (width == 0 || left <= MAX (width, NARROWEST) || kind == COLUMN_NUMBER)
    return g_steal_pointer (&valid);
  const char *cut = kind == COLUMN_PATH ? valid : valid + strlen (valid);
  while (left > room)
    if (kind == COLUMN_PATH)
      left -= letter_width (cut), cut = g_utf8_next_char (cut);
    else
      left -= letter_width (cut = g_utf8_prev_char (cut));
  return kind == COLUMN_PATH ? g_strconcat (ELLIPSIS, cut, NULL)
                             : g_strdup_printf ("%.*s" ELLIPSIS, (int)(cut - valid), valid);
}

/* Take the excess from whichever column of names is the widest.  */
static void
fit_widths (const enum column_kind *kinds, size_t *widths, size_t count, size_t limit)
{
  size_t total = 0;
  for (size_t i = 0; i < count; i++)
    total += strlen (GAP) + (widths[i] = MIN (widths[i], limit ?: WIDEST));
  for (; limit > 0 && total > limit; total--)
    {
      size_t *widest = NULL;
      for (size_t i = 0; i < count; i++)
        if (kinds[i] != COLUMN_NUMBER && widths[i] > (widest ? *widest : NARROWEST))
          widest = &widths[i];
      if (!widest)
        return;
      --*widest;
    }
}

void
table_write (const struct table *table, GString *text, size_t width)
{
  const enum column_kind *kinds = (void *)table->kinds->data;
  size_t count = table->kinds->len;
  g_autofree size_t *widths = g_new0 (size_t, count);
  for (guint i = 0; i < table->cells->len; i++)
    widths[i % count] = MAX (widths[i % count], text_width (table->cells->pdata[i]));
  fit_widths (kinds, widths, count, width);

  for (guint i = 0; i < table->cells->len; i++)
    {
      size_t column = i % count;
      g_autofree char *cell
          = shorten (table->cells->pdata[i], width ? widths[column] : 0, kinds[column]);
      int padding = MAX ((ssize_t)(widths[column] - text_width (cell)), 0);
      bool is_number = kinds[column] == COLUMN_NUMBER;
      g_string_append_printf (text, GAP "%*s%s%*s", is_number ? padding : 0, "", cell,
                              is_number ? 0 : padding, "");
      if (column < count - 1)
        continue;
      while (text->len > 0 && text->str[text->len - 1] == ' ')
        g_string_truncate (text, text->len - 1);
      g_string_append_c (text, '\n');
    }
}

size_t
terminal_width (void)
{
  guint64 columns;
  if (g_ascii_string_to_unsigned (g_getenv ("COLUMNS") ?: "", 10, 0, G_MAXUINT16, &columns, NULL))
    return columns;
  struct winsize size;
  return ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}
