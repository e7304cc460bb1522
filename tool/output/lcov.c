/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "lcov.h"
#include "pieces.h"

/* A section lists all that FILE has, with the counts of COUNTED.  */
struct section
{
  GString *text;
  const struct file_coverage *file, *counted;
};

/* The record from *NEXT on that has RECORD's sorting key, or null.  */
static const void *
find_record (const GArray *records, guint *next, const void *record, size_t size)
{
  while (*next < records->len && cp_load64 (records->data + *next * size) < cp_load64 (record))
    ++*next;
  const char *found = records->data + *next * size;
  return *next < records->len && cp_load64 (found) == cp_load64 (record) ? found : NULL;
}

/* The format has no escapes, so a name that would end its line is spelled out.  */
static void
append_name (GString *text, const char *before, const char *name)
{
  g_autofree char *safe = strpbrk (name, "\r\n") ? printable (name) : NULL;
  g_string_append (g_string_append (text, before), safe ?: name);
}

static void
append_functions (const struct section *section)
{
  g_autoptr (GHashTable) counted = g_hash_table_new (g_str_hash, g_str_equal);
  for (EACH_ELEMENT (struct function_record, function, section->counted->functions))
    g_hash_table_insert (counted, function->symbol, function);
  for (EACH_ELEMENT (struct function_record, function, section->file->functions))
    {
      append_number (section->text, "\nFN:", function->line);
      append_name (section->text, ",", function->symbol);
    }
  size_t hit = 0;
  for (EACH_ELEMENT (struct function_record, function, section->file->functions))
    {
      const struct function_record *own = g_hash_table_lookup (counted, function->symbol);
      append_number (section->text, "\nFNDA:", own ? own->count : 0);
      append_name (section->text, ",", function->symbol);
      hit += own && own->count > 0;
    }
  append_number (section->text, "\nFNF:", section->file->functions->len);
  append_number (section->text, "\nFNH:", hit);
}

static uint64_t
line_count (const struct section *section, guint *next, uint64_t line)
{
  const struct line_record *own = find_record (section->counted->lines, next, &line, sizeof *own);
  return own ? own->count : 0;
}

static void
append_branches (const struct section *section)
{
  guint next_branch = 0, next_line = 0;
  size_t hit = 0;
  for (EACH_ELEMENT (struct branch_record, branch, section->file->branches))
    {
      const struct branch_record *own
          = find_record (section->counted->branches, &next_branch, branch, sizeof *own);
      uint64_t count = own ? own->count : 0;
      append_number (section->text, "\nBRDA:", branch->line);
      append_number (section->text, ",0,", branch->position);
      if (count > 0 || line_count (section, &next_line, branch->line) > 0)
        append_number (section->text, ",", count);
      else
        g_string_append_c (g_string_append_c (section->text, ','), '-');
      hit += count > 0;
    }
  append_number (section->text, "\nBRF:", section->file->branches->len);
  append_number (section->text, "\nBRH:", hit);
}

static void
append_lines (const struct section *section)
{
  guint next = 0;
  size_t hit = 0;
  for (EACH_ELEMENT (struct line_record, line, section->file->lines))
    {
      uint64_t count = line_count (section, &next, line->line);
      append_number (section->text, "\nDA:", line->line);
      append_number (section->text, ",", count);
      hit += count > 0;
    }
  append_number (section->text, "\nLF:", section->file->lines->len);
  append_number (section->text, "\nLH:", hit);
}

static void
append_section (const struct section *section, const char *test_name)
{
  append_name (section->text, "TN:", test_name);
  append_name (section->text, "\nSF:", section->file->path);
  append_functions (section);
  append_branches (section);
  append_lines (section);
  g_string_append (section->text, "\nend_of_record\n");
}

static void
write_file (GString *text, const struct file_coverage *file, const void *data)
{
  const GPtrArray *test_names = data;
  if (file->by_label->len == 0)
    append_section (&(struct section){ text, file, file }, "");
  for (EACH (struct file_coverage, part, file->by_label))
    append_section (&(struct section){ text, file, part }, test_names->pdata[part->label]);
}

/* lcov allows only letters, digits and underscores, and adds up sections of the same name.  */
static GPtrArray *
make_test_names (const GPtrArray *labels)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  for (EACH (char, label, labels))
    g_hash_table_add (taken, label);
  for (EACH (char, label, labels))
    {
      GString *name = g_string_new (label);
      g_strcanon (name->str, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
      while (!g_str_equal (name->str, label) && g_hash_table_contains (taken, name->str))
        g_string_append_printf (name, "_%u", names->len);
      g_hash_table_add (taken, name->str);
      g_ptr_array_add (names, g_string_free (name, false));
    }
  return names;
}

void
write_lcov (GString *text, const struct coverage *coverage)
{
  g_autoptr (GPtrArray) test_names = make_test_names (coverage->labels->names);
  append_pieces (text, coverage, write_file, test_names);
}
