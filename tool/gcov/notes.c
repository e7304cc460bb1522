/* A .gcno file is a header and then records, each a tag, a length and a body.  A function's record
   is followed by those of its blocks, arcs, lines and conditions.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "notes.h"
#include "framing.h"

#define RECOMPILE "compile its source again, and run the program again"

enum
{
  TAG_BLOCKS = 0x01410000,
  TAG_ARCS = 0x01430000,
  TAG_LINES = 0x01450000,
  TAG_CONDITIONS = 0x01470000,
  WORD = 4,
  MAX_TERMS = 64
};

struct parser
{
  struct notes *notes;
  uint32_t version;
  size_t max_blocks;
  struct notes_function *function; /* The one that records now belong to.  */
  GHashTable *file_numbers;
  uint32_t last_file;
};

static inline uint32_t
read_word (struct cp_reader *in)
{
  if (cp_reader_left (in) < WORD)
    {
      cp_reader_fail (in);
      return 0;
    }
  in->next += WORD;
  return cp_load32 (in->next - WORD);
}

static struct cp_bytes
read_counted (const struct parser *parser, struct cp_reader *in)
{
  return cp_read_bytes (in, (size_t)read_word (in) * gcov_length_unit (parser->version));
}

static const char *
read_string (const struct parser *parser, struct cp_reader *in)
{
  struct cp_bytes bytes = read_counted (parser, in);
  if (bytes.size > 0 && bytes.data[bytes.size - 1] != '\0')
    cp_reader_fail (in);
  return bytes.size > 0 && !in->failed ? (const char *)bytes.data : "";
}

static uint32_t
file_number (struct parser *parser, const char *name)
{
  GPtrArray *files = parser->notes->files;
  /* Every block repeats its file's name.  */
  if (files->len > 0 && strcmp (files->pdata[parser->last_file], name) == 0)
    return parser->last_file;
  void *number = GUINT_TO_POINTER (files->len);
  if (!g_hash_table_lookup_extended (parser->file_numbers, name, NULL, &number))
    {
      number = GUINT_TO_POINTER (files->len);
      g_hash_table_insert (parser->file_numbers, (char *)name, number);
      g_ptr_array_add (files, (char *)name);
    }
  return parser->last_file = GPOINTER_TO_UINT (number);
}

static void
read_function (struct parser *parser, struct cp_reader *in)
{
  struct notes *notes = parser->notes;
  struct notes_function function = { .first_block = notes->block_count,
                                     .first_arc = notes->arc_count,
                                     .first_place = notes->place_count };
  function.ident = read_word (in);
  function.line_checksum = read_word (in);
  function.cfg_checksum = read_word (in);
  function.symbol = read_string (parser, in);
  function.artificial = read_word (in);
  function.file = file_number (parser, read_string (parser, in));
  function.first_line = read_word (in);
  read_word (in); /* The column.  */
  function.last_line = read_word (in);
  g_array_append_val (notes->functions, function);
  parser->function
      = &g_array_index (notes->functions, struct notes_function, notes->functions->len - 1);
  g_hash_table_insert (notes->by_ident, GUINT_TO_POINTER (function.ident),
                       GUINT_TO_POINTER (notes->functions->len));
}

static void
read_blocks (struct parser *parser, struct cp_reader *in)
{
  struct notes *notes = parser->notes;
  uint32_t count = read_word (in);
  if (parser->function->block_count > 0 || count <= EXIT_BLOCK
      || count > parser->max_blocks - notes->block_count)
    return cp_reader_fail (in);
  memset (notes->blocks + notes->block_count, 0, count * sizeof *notes->blocks);
  notes->block_count += parser->function->block_count = count;
}

static uint32_t
read_block_number (const struct parser *parser, struct cp_reader *in)
{
  uint32_t number = read_word (in);
  if (number >= parser->function->block_count)
    cp_reader_fail (in);
  return parser->function->first_block + (in->failed ? 0 : number);
}

static void
read_arcs (struct parser *parser, struct cp_reader *in)
{
  struct notes *notes = parser->notes;
  uint32_t from = read_block_number (parser, in);
  struct notes_block *block = &notes->blocks[from];
  if (block->arc_count > 0)
    return cp_reader_fail (in);
  block->first_arc = notes->arc_count;
  while (cp_reader_left (in) > 0)
    {
      uint32_t to = read_block_number (parser, in), flags = read_word (in);
      notes->arcs[notes->arc_count++] = (struct notes_arc){ from, to, flags };
      block->arc_count++;
      parser->function->arc_count++;
      parser->function->counter_count += !(flags & ARC_DERIVED);
    }
}

static void
read_lines (struct parser *parser, struct cp_reader *in)
{
  struct notes *notes = parser->notes;
  uint32_t block = read_block_number (parser, in), file = parser->function->file;
  while (!in->failed)
    {
      uint32_t line = read_word (in);
      if (line == 0)
        {
          const char *name = read_string (parser, in);
          if (!*name)
            return;
          file = file_number (parser, name);
        }
      notes->places[notes->place_count++] = (struct notes_place){ block, file, line };
      parser->function->place_count++;
    }
}

static void
read_conditions (struct parser *parser, struct cp_reader *in)
{
  for (uint32_t decision = 0; cp_reader_left (in) > 0; decision++)
    {
      struct notes_block *block = &parser->notes->blocks[read_block_number (parser, in)];
      block->decision = decision;
      block->terms = read_word (in);
      if (block->terms > MAX_TERMS)
        cp_reader_fail (in);
    }
}

static bool
read_record (struct parser *parser, uint32_t tag, struct cp_reader *body)
{
  bool has_blocks = parser->function && parser->function->block_count > 0;
  switch (tag)
    {
    case GCOV_TAG_FUNCTION:
      if (parser->function && !has_blocks)
        return false;
      read_function (parser, body);
      break;
    case TAG_BLOCKS:
      if (!parser->function)
        return false;
      read_blocks (parser, body);
      break;
    case TAG_ARCS:
    case TAG_LINES:
    case TAG_CONDITIONS:
      if (!has_blocks)
        return false;
      (tag == TAG_ARCS    ? read_arcs
       : tag == TAG_LINES ? read_lines
                          : read_conditions) (parser, body);
      break;
    default: /* Such as prime paths, which no report shows.  */
      break;
    }
  return !body->failed;
}

static bool
read_header (struct parser *parser, struct cp_reader *in, const char *path, GError **error)
{
  struct gcov_header header;
  const char *problem = gcov_read_header (in, GCOV_NOTES, &header);
  if (problem)
    return set_error (error, RECOMPILE, "%s: %s", path, problem);
  parser->version = header.version;
  parser->notes->stamp = header.stamp;
  parser->notes->directory = read_string (parser, in);
  read_word (in); /* Whether gcov can mark lines that ran in part.  */
  return true;
}

struct notes *
notes_parse (GBytes *bytes, const char *path, GError **error)
{
  struct cp_bytes file;
  file.data = g_bytes_get_data (bytes, &file.size);
  if (file.size > UINT32_MAX)
    return set_error (error, RECOMPILE, "%s: is not a .gcno file", path), NULL;

  /* The file's size bounds each array, and pages that stay unused cost nothing.  */
  g_autoptr (notes_t) notes = g_new0 (struct notes, 1);
  g_autoptr (GHashTable) file_numbers = g_hash_table_new (g_str_hash, g_str_equal);
  struct parser parser
      = { .notes = notes, .max_blocks = file.size / (2 * WORD), .file_numbers = file_numbers };
  notes->bytes = g_bytes_ref (bytes);
  notes->files = g_ptr_array_new ();
  notes->functions = g_array_new (false, false, sizeof (struct notes_function));
  notes->by_ident = g_hash_table_new (NULL, NULL);
  notes->blocks = g_new (struct notes_block, parser.max_blocks);
  notes->arcs = g_new (struct notes_arc, file.size / (2 * WORD));
  notes->places = g_new (struct notes_place, file.size / WORD);

  struct cp_reader in = cp_reader_over (file);
  if (!read_header (&parser, &in, path, error))
    return NULL;
  while (cp_reader_left (&in) > 0)
    {
      size_t offset = in.next - file.data;
      struct gcov_record record;
      if (!gcov_next_record (&in, parser.version, &record)
          && (in.failed || all_zero (in.next, cp_reader_left (&in))))
        break;
      if (!record.tag || record.size != cp_reader_left (&record.payload)
          || !read_record (&parser, record.tag, &record.payload))
        return set_error (error, RECOMPILE, "%s: is damaged at offset %zu", path, offset), NULL;
    }
  if (in.failed || (parser.function && parser.function->block_count == 0))
    return set_error (error, RECOMPILE, "%s: is cut short", path), NULL;
  return g_steal_pointer (&notes);
}

struct notes *
notes_read (const char *path, GError **error)
{
  char *data;
  size_t size;
  if (!g_file_get_contents (path, &data, &size, error))
    return NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  return notes_parse (bytes, path, error);
}

void
notes_free (struct notes *notes)
{
  if (!notes)
    return;
  g_bytes_unref (notes->bytes);
  g_ptr_array_unref (notes->files);
  g_array_unref (notes->functions);
  g_hash_table_unref (notes->by_ident);
  g_free (notes->blocks);
  g_free (notes->arcs);
  g_free (notes->places);
  g_free (notes);
}

const struct notes_function *
notes_find (const struct notes *notes, uint32_t ident)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (notes->by_ident, GUINT_TO_POINTER (ident)));
  return number ? &g_array_index (notes->functions, struct notes_function, number - 1) : NULL;
}

bool
notes_function_fits (const struct notes_function *function, const struct cp_function_shape *shape)
{
  /* A build for conditions or paths alone has no arc counters.  */
  return function && function->line_checksum == shape->line_checksum
         && function->cfg_checksum == shape->cfg_checksum
         && (function->counter_count == shape->lengths[CP_ARCS] || shape->lengths[CP_ARCS] == 0);
}
