/* A libFuzzer target for what reports read: a .gcno file, which is then counted, or else a patch,
   whose hunks are then taken for a source.  */
#include "coverage/exclusions.h"
#include "coverage/impact.h"
#include "coverage/line-count.h"
#include "coverage/unit-coverage.h"
#include "flow/flow-notes.h"

/* The file's own bytes serve as counters.  */
static void
count_lines (const struct notes *notes, const char *const *paths, struct cp_bytes input)
{
  g_autofree struct cp_vector *counters
      = g_malloc0 (sizeof *counters + input.size * sizeof (uint64_t));
  for (; counters->length < input.size; counters->length++)
    {
      unsigned char byte = input.data[input.size - 1 - counters->length];
      counters->values[counters->length] = byte == UINT8_MAX ? CP_COUNT_MAX : byte;
    }
  g_auto (block_counts_t) counts = block_counts_new (notes);
  for (EACH_ELEMENT (struct notes_function, function, notes->functions))
    {
      block_counts_solve (&counts, function, counters);
      struct cp_function_shape shape
          = { function->ident, function->line_checksum, function->cfg_checksum };
      struct flow_graph graph = { 0 };
      if (flow_graph_from_notes (&graph, notes, &shape))
        flow_graph_solve (&graph, counters, function->counter_count);
      flow_graph_free (&graph);
    }
  g_auto (line_map_t) map = line_map_new (notes, paths);
  g_autoptr (line_counter_t) counter = line_counter_new (&map, &counts);
  const struct mark *first = (void *)map.marks->data, *end;
  for (size_t left = map.marks->len; left > 0; left -= end - first, first = end)
    count_line (counter, first, end = line_map_next (&map, first));
}

static void
read_notes (GBytes *bytes)
{
  g_autoptr (notes_t) notes = notes_parse (bytes, "input", NULL);
  if (!notes)
    return;
  const char **paths = (const char **)notes->files->pdata;
  count_lines (notes, paths, text_bytes (bytes));
  const struct unit unit = { .notes = notes, .paths = paths };
  g_autoptr (GPtrArray) files = count_unit (&unit, NULL, LABELS_IGNORED, &(size_t){ 0 });
  for (EACH (struct file_coverage, file, files))
    if (file)
      {
        g_free (apply_markers (file, bytes));
        file_coverage_merge (file);
        file_coverage_count_totals (file);
      }
}

/* One function, with code on the lines that end in a semicolon.  */
static void
probe_hunk (const struct hunk *hunk, const char *name, enum side built)
{
  g_autoptr (GArray) places = g_array_sized_new (false, false, sizeof (struct notes_place), 1),
                     functions = g_array_new (false, false, sizeof (struct notes_function)),
                     of_file = g_array_new (false, false, sizeof (struct file_notes));
  uint32_t number = 0;
  for (EACH_ELEMENT (struct patch_line, line, hunk->lines))
    if (line->is_in[built] && ++number && bytes_contain (line->text, ";"))
      g_array_append_vals (places, &(struct notes_place){ .line = number }, 1);
  const struct notes_function function
      = { .first_line = 2, .last_line = number, .place_count = places->len };
  const struct notes notes = { .functions = g_array_append_val (functions, function),
                               .places = (void *)places->data,
                               .place_count = places->len };
  g_array_append_vals (of_file, &(struct file_notes){ &notes, 0 }, 1);
  g_autoptr (sides_t) sides
      = sides_new (&(struct changed_file){ .name = (char *)name, .lines = hunk->lines });
  count_misfits (sides, built, (struct file_notes){ &notes, 0 });
  g_array_unref (find_probes (sides, built, of_file, false));
}

static void
read_patch (GBytes *bytes)
{
  g_autoptr (patch_t) patch = patch_parse (bytes, "input", NULL);
  if (!patch)
    return;
  for (EACH_ELEMENT (struct patch_file, file, patch->files))
    for (EACH_ELEMENT (struct hunk, hunk, file->hunks))
      for (enum side built = OLD; built <= NEW; built++)
        probe_hunk (hunk, file->names[NEW] ?: file->names[OLD], built);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  (bytes_have_prefix (text_bytes (bytes), "oncg") ? read_notes : read_patch) (bytes);
  return 0;
}
