/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "file-coverage.h"
#include "sorting.h"

const char *const measure_names[MEASURE_COUNT + 1]
    = { "lines", "branches", "functions", "conditions", NULL };

/* Even an empty array has data, so that offsets into it are valid.  */
static GArray *
new_records (size_t size)
{
  return g_array_sized_new (false, false, size, 1);
}

struct file_coverage *
file_coverage_new (const char *path)
{
  struct file_coverage *file = g_new0 (struct file_coverage, 1);
  file->path = path;
  file->compiled = UINT64_MAX;
  file->lines = new_records (sizeof (struct line_record));
  file->branches = new_records (sizeof (struct branch_record));
  file->decisions = new_records (sizeof (struct decision_record));
  file->functions = new_records (sizeof (struct function_record));
  file->by_label = g_ptr_array_new_with_free_func (file_coverage_free);
  return file;
}

void
file_coverage_free (void *element)
{
  struct file_coverage *file = element;
  if (!file)
    return;
  for (EACH_ELEMENT (struct line_record, line, file->lines))
    g_bytes_unref (line->labels);
  for (EACH_ELEMENT (struct function_record, function, file->functions))
    g_free (function->symbol);
  g_array_unref (file->lines);
  g_array_unref (file->branches);
  g_array_unref (file->decisions);
  g_array_unref (file->functions);
  g_ptr_array_unref (file->by_label);
  g_bytes_unref (file->text);
  g_free (file);
}

static void
move_records (GArray *to, GArray *from)
{
  g_array_append_vals (to, from->data, from->len);
  g_array_set_size (from, 0);
}

void
file_coverage_take (struct file_coverage *file, struct file_coverage *more)
{
  move_records (file->lines, more->lines);
  move_records (file->branches, more->branches);
  move_records (file->decisions, more->decisions);
  move_records (file->functions, more->functions);
  for (guint i = 0; i < more->by_label->len; i++)
    g_ptr_array_add (file->by_label, g_steal_pointer (&more->by_label->pdata[i]));
  file->compiled = MIN (file->compiled, more->compiled);
  file_coverage_free (more);
}

/* Each adds MORE to KEPT if they are records of the same thing.  */
typedef bool record_adder (void *kept, void *more);

static bool
add_line (void *left, void *right)
{
  struct line_record *kept = left, *more = right;
  if (kept->line != more->line)
    return false;
  kept->count = cp_saturating_add (kept->count, more->count);
  label_set_add (&kept->labels, more->labels);
  g_bytes_unref (more->labels);
  return true;
}

static bool
add_branch (void *left, void *right)
{
  struct branch_record *kept = left, *more = right;
  if (kept->line != more->line || kept->position != more->position)
    return false;
  kept->count = cp_saturating_add (kept->count, more->count);
  kept->is_exception &= more->is_exception;
  return true;
}

static bool
add_decision (void *left, void *right)
{
  struct decision_record *kept = left, *more = right;
  if (kept->line != more->line || kept->position != more->position || kept->terms != more->terms)
    return false;
  kept->seen_true |= more->seen_true;
  kept->seen_false |= more->seen_false;
  return true;
}

static bool
add_function (void *left, void *right)
{
  struct function_record *kept = left, *more = right;
  if (!g_str_equal (kept->symbol, more->symbol))
    return false;
  kept->count = cp_saturating_add (kept->count, more->count);
  g_free (more->symbol);
  return true;
}

static bool
add_label (void *left, void *right)
{
  struct file_coverage *kept = *(void **)left, *more = *(void **)right;
  if (kept->label != more->label)
    return false;
  file_coverage_take (kept, more);
  return true;
}

/* Returns how many records are left.  */
static inline guint
add_neighbours (void *records, guint count, size_t size, record_adder *add)
{
  char *first = records, *kept = first;
  for (guint i = 1; i < count; i++)
    if (!add (kept, first + i * size) && (kept += size) != first + i * size)
      memcpy (kept, first + i * size, size);
  return count ? (kept - first) / size + 1 : 0;
}

static inline void
merge_records (GArray *records, record_adder *add)
{
  g_array_set_size (records, add_neighbours (records->data, records->len,
                                             g_array_get_element_size (records), add));
}

static int
by_symbol (const void *left, const void *right)
{
  const struct function_record *a = left, *b = right;
  return strcmp (a->symbol, b->symbol) ?: COMPARE (a->line, b->line);
}

static int
by_label (const void *left, const void *right)
{
  return COMPARE ((*(struct file_coverage *const *)left)->label,
                  (*(struct file_coverage *const *)right)->label);
}

void
file_coverage_merge (struct file_coverage *file)
{
  sort_by_key (file->lines);
  merge_records (file->lines, add_line);
  sort_by_key (file->branches);
  merge_records (file->branches, add_branch);
  sort_by_key (file->decisions);
  merge_records (file->decisions, add_decision);
  g_array_sort (file->functions, by_symbol);
  merge_records (file->functions, add_function);
  sort_by_key (file->functions);

  g_ptr_array_sort (file->by_label, by_label);
  file->by_label->len
      = add_neighbours (file->by_label->pdata, file->by_label->len, sizeof (void *), add_label);
  for (EACH (struct file_coverage, part, file->by_label))
    file_coverage_merge (part);
}

void
file_coverage_count_totals (struct file_coverage *file)
{
  struct totals totals = { .all = { [LINES] = file->lines->len,
                                    [BRANCHES] = file->branches->len,
                                    [FUNCTIONS] = file->functions->len } };
  for (EACH_ELEMENT (struct line_record, line, file->lines))
    totals.covered[LINES] += line->count > 0;
  for (EACH_ELEMENT (struct branch_record, branch, file->branches))
    totals.covered[BRANCHES] += branch->count > 0;
  for (EACH_ELEMENT (struct function_record, function, file->functions))
    totals.covered[FUNCTIONS] += function->count > 0;
  for (EACH_ELEMENT (struct decision_record, decision, file->decisions))
    {
      totals.all[CONDITIONS] += 2 * decision->terms;
      totals.covered[CONDITIONS] += __builtin_popcountll (decision->seen_true)
                                    + __builtin_popcountll (decision->seen_false);
    }
  file->totals = totals;
}

void
totals_add (struct totals *sum, const struct totals *more)
{
  for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
    {
      sum->covered[measure] += more->covered[measure];
      sum->all[measure] += more->all[measure];
    }
}

const void *
take_records_of_line (const GArray *records, guint *next, uint32_t line, size_t *count)
{
  size_t size = g_array_get_element_size ((GArray *)records);
  const char *lines = records->data + offsetof (struct branch_record, line);
  while (*next < records->len && cp_load32 (lines + *next * size) < line)
    ++*next;
  guint first = *next;
  while (*next < records->len && cp_load32 (lines + *next * size) == line)
    ++*next;
  *count = *next - first;
  return records->data + first * size;
}
