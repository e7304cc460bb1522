/* Flow graphs from a .gcno file.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow-graph.h"

#include <glib.h>

enum
{
  NOTES_MAGIC = 0x67636e6f,
  TAG_FUNCTION = 0x01000000,
  TAG_BLOCKS = 0x01410000,
  TAG_ARCS = 0x01430000,
  ARC_ON_TREE = 1,
  ARC_FAKE = 2,
  ENTRY_BLOCK = 0,
  EXIT_BLOCK = 1
};

struct flow_notes
{
  GMappedFile *file;
  struct cp_bytes bytes;
  unsigned length_unit;
  /* From a function's ident to the offset of its first record.  */
  GHashTable *functions;
};

/* Gives the tag, or 0 at the end.  */
static uint32_t
next_record (const struct flow_notes *notes, struct cp_reader *in, struct cp_reader *body)
{
  uint32_t tag = cp_read_u32 (in);
  *body = cp_reader_over (cp_read_bytes (in, (size_t)cp_read_u32 (in) * notes->length_unit));
  return in->failed ? 0 : tag;
}

static bool
index_functions (struct flow_notes *notes)
{
  struct cp_reader in = cp_reader_over (notes->bytes), body;
  if (cp_read_u32 (&in) != NOTES_MAGIC)
    return false;
  bool is_gcc_11 = cp_read_u32 (&in) >> 16 == ('B' << 8 | '1');
  notes->length_unit = is_gcc_11 ? 4 : 1;
  /* The stamp and checksum, the directory, and a flag.  */
  cp_read_bytes (&in, is_gcc_11 ? 4 : 8);
  cp_read_bytes (&in, (size_t)cp_read_u32 (&in) * notes->length_unit);
  cp_read_u32 (&in);

  while (cp_reader_left (&in) > 0)
    {
      size_t offset = in.next - notes->bytes.data;
      if (next_record (notes, &in, &body) == TAG_FUNCTION)
        g_hash_table_insert (notes->functions, GUINT_TO_POINTER (cp_read_u32 (&body)),
                             GSIZE_TO_POINTER (offset));
    }
  return !in.failed;
}

struct flow_notes *
flow_notes_read (const char *path)
{
  GMappedFile *file
      = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  if (!file)
    return NULL;
  struct flow_notes *notes = g_new0 (struct flow_notes, 1);
  notes->file = file;
  notes->bytes.data = (const unsigned char *)g_mapped_file_get_contents (file);
  notes->bytes.size = g_mapped_file_get_length (file);
  notes->functions = g_hash_table_new (NULL, NULL);
  if (!index_functions (notes))
    g_clear_pointer (&notes, flow_notes_free);
  return notes;
}

void
flow_notes_free (struct flow_notes *notes)
{
  if (!notes)
    return;
  g_hash_table_unref (notes->functions);
  g_mapped_file_unref (notes->file);
  g_free (notes);
}

/* A block is an edge from its top node to its bottom node, so that it has a count.  */
static uint32_t
top_node (uint32_t block)
{
  return block <= EXIT_BLOCK ? FLOW_OUTSIDE : 2 * (block - EXIT_BLOCK) - 1;
}

static uint32_t
bottom_node (uint32_t block)
{
  return block <= EXIT_BLOCK ? FLOW_OUTSIDE : top_node (block) + 1;
}

static bool
read_arcs (struct cp_reader *body, uint32_t block_count, GArray *edges)
{
  uint32_t source = cp_read_u32 (body);
  if (source >= block_count)
    return false;
  struct flow_edge block = { .from = top_node (source), .to = bottom_node (source) };
  block.is_block = true;
  if (source > EXIT_BLOCK)
    g_array_append_val (edges, block);

  while (cp_reader_left (body) > 0)
    {
      uint32_t target = cp_read_u32 (body), flags = cp_read_u32 (body);
      if (target >= block_count)
        return false;
      struct flow_edge arc = { .from = block.to,
                               .to = top_node (target),
                               .measured = !(flags & ARC_ON_TREE),
                               .fake = flags & ARC_FAKE && source != ENTRY_BLOCK };
      g_array_append_val (edges, arc);
    }
  return !body->failed;
}

bool
flow_graph_from_notes (struct flow_graph *graph, const struct flow_notes *notes,
                       const struct cp_function_shape *shape)
{
  size_t offset
      = GPOINTER_TO_SIZE (g_hash_table_lookup (notes->functions, GUINT_TO_POINTER (shape->ident)));
  if (!offset)
    return false;
  struct cp_reader in = cp_reader_over (notes->bytes), body;
  cp_read_bytes (&in, offset);
  next_record (notes, &in, &body);
  if (cp_read_u32 (&body) != shape->ident || cp_read_u32 (&body) != shape->line_checksum
      || cp_read_u32 (&body) != shape->cfg_checksum
      || next_record (notes, &in, &body) != TAG_BLOCKS)
    return false;

  const size_t shortest_block = 8;
  uint32_t block_count = cp_read_u32 (&body);
  if (block_count <= EXIT_BLOCK
      || block_count > MIN (cp_reader_left (&in) / shortest_block, CP_UNIT_COUNTERS_MAX))
    return false;

  GArray *edges = g_array_new (FALSE, FALSE, sizeof (struct flow_edge));
  bool good = true;
  while (good && next_record (notes, &in, &body) == TAG_ARCS)
    good = read_arcs (&body, block_count, edges);
  graph->node_count = bottom_node (block_count - 1) + 1;
  graph->edge_count = edges->len;
  graph->edges = (struct flow_edge *)g_array_free (edges, FALSE);
  return good;
}
