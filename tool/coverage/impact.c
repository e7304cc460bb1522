/* A test's result can change only if the test reaches the change, but that is not the same as
   running a changed line.  A new "else" or "case" draws in tests that never ran a line near it, and
   a table or a macro has no code of its own.  So each change gets the narrowest of these that is
   safe: the statements that it replaces, or the one next to what it inserts; the function that
   holds it; for whole functions that come or go, the file's units; the programs that have the file,
   or for a header all of them. SPDX-License-Identifier: GPL-3.0-or-later  */
#include "impact.h"
#include "outline.h"

/* Lines that differ in more than comments and spacing.  */
struct change
{
  struct line_range lines[2]; /* By side.  An empty one starts at the line after the gap.  */
};

struct comparison_of_sides
{
  GArray *outlines[2];
  GArray *changes;
  enum file_kind kind;
};

/* What the notes say of a line.  */
struct line_facts
{
  bool has_code;
  struct line_range function; /* The outermost that holds it; or zero.  */
};

struct finder
{
  const sides_t *sides;
  enum side built;
  struct line_facts *facts; /* By line, with one past each end.  */
  GArray *probes;
};

static const struct outline_line *
line_at (const sides_t *sides, enum side side, uint32_t number)
{
  const GArray *outline = sides->outlines[side];
  return &g_array_index (outline, struct outline_line, number < outline->len ? number : 0);
}

static bool
is_blank (const sides_t *sides, enum side side, uint32_t number)
{
  return !*line_at (sides, side, number)->code;
}

static bool
is_empty (struct line_range range)
{
  return range.last < range.first;
}

/* In another language, every line that is not empty may matter, and none has a known shape.  */
static GArray *
outline_side (const struct changed_file *file, enum side side, enum file_kind kind)
{
  g_autoptr (GArray) lines = g_array_new (false, false, sizeof (struct cp_bytes));
  for (EACH_ELEMENT (struct patch_line, line, file->lines))
    if (line->is_in[side])
      g_array_append_val (lines, line->text);
  GArray *outline = outline_new (lines);
  for (guint i = 0; kind == FILE_OTHER && i < lines->len; i++)
    {
      struct outline_line *line = &g_array_index (outline, struct outline_line, i + 1);
      g_free (line->code);
      g_free (line->skeleton);
      line->code = bytes_to_string (g_array_index (lines, struct cp_bytes, i));
      line->skeleton = g_strnfill (1, BONE_CONDITIONAL);
    }
  return outline;
}

static void
trim_blanks (const sides_t *sides, enum side side, struct line_range *range)
{
  while (!is_empty (*range) && is_blank (sides, side, range->last))
    range->last--;
  while (!is_empty (*range) && is_blank (sides, side, range->first))
    range->first++;
}

static void
add_change (sides_t *sides, struct change change)
{
  struct line_range *old = &change.lines[OLD], *new = &change.lines[NEW];
  for (bool is_trimmed = false; !is_trimmed;)
    {
      trim_blanks (sides, OLD, old);
      trim_blanks (sides, NEW, new);
      if (is_empty (*old) || is_empty (*new))
        break;
      if (g_str_equal (line_at (sides, OLD, old->first)->code,
                       line_at (sides, NEW, new->first)->code))
        old->first++, new->first++;
      else if (g_str_equal (line_at (sides, OLD, old->last)->code,
                            line_at (sides, NEW, new->last)->code))
        old->last--, new->last--;
      else
        is_trimmed = true;
    }
  if (!is_empty (*old) || !is_empty (*new))
    g_array_append_val (sides->changes, change);
}

/* A line of context changes too if a comment now covers it.  */
static void
find_changes (sides_t *sides, const GArray *lines)
{
  uint32_t passed[2] = { 0, 0 }, first[2] = { 1, 1 };
  for (guint i = 0; i <= lines->len; i++)
    {
      const bool *is_in = i < lines->len ? g_array_index (lines, struct patch_line, i).is_in
                                         : (const bool[]){ true, true };
      passed[OLD] += is_in[OLD];
      passed[NEW] += is_in[NEW];
      const char *old = line_at (sides, OLD, passed[OLD])->code;
      if (!is_in[OLD] || !is_in[NEW] || !g_str_equal (old, line_at (sides, NEW, passed[NEW])->code)
          || (!*old && i < lines->len))
        continue;
      add_change (sides, (struct change){ { { first[OLD], passed[OLD] - 1 },
                                            { first[NEW], passed[NEW] - 1 } } });
      first[OLD] = passed[OLD] + 1;
      first[NEW] = passed[NEW] + 1;
    }
}

sides_t *
sides_new (const struct changed_file *file)
{
  sides_t *sides = g_new (sides_t, 1);
  sides->kind = file_kind (file->paths[OLD] ?: file->paths[NEW] ?: file->name);
  for (enum side side = OLD; side <= NEW; side++)
    sides->outlines[side] = outline_side (file, side, sides->kind);
  sides->changes = g_array_new (false, false, sizeof (struct change));
  find_changes (sides, file->lines);
  return sides;
}

void
sides_free (sides_t *sides)
{
  g_array_unref (sides->outlines[OLD]);
  g_array_unref (sides->outlines[NEW]);
  g_array_unref (sides->changes);
  g_free (sides);
}

struct misfits
count_misfits (const sides_t *sides, enum side side, struct file_notes of)
{
  struct misfits misfits = { 0 };
  for (const struct notes_place *place = of.notes->places;
       place < of.notes->places + of.notes->place_count; place++)
    misfits.impossible
        += place->file == of.file && place->line && is_blank (sides, side, place->line);
  for (EACH_ELEMENT (struct notes_function, function, of.notes->functions))
    if (function->file == of.file && !function->artificial)
      misfits.unlikely += !strchr (line_at (sides, side, function->first_line)->code, '(')
                          + !strchr (line_at (sides, side, function->last_line)->code, '}');
  return misfits;
}

static void
add_facts (struct line_facts *facts, uint32_t count, struct file_notes of)
{
  for (EACH_ELEMENT (struct notes_function, function, of.notes->functions))
    {
      /* Such as initialisers, which run before any test that depends on them.  */
      if (function->artificial)
        continue;
      const struct notes_place *places = of.notes->places + function->first_place;
      for (uint32_t i = 0; i < function->place_count; i++)
        if (places[i].file == of.file && places[i].line > 0 && places[i].line <= count)
          facts[places[i].line].has_code = true;
      struct line_range whole = { MAX (function->first_line, 1), MIN (function->last_line, count) };
      for (uint32_t line = whole.first; function->file == of.file && line <= whole.last; line++)
        {
          struct line_range *known = &facts[line].function;
          *known = (struct line_range){ MIN (known->first ?: line, whole.first),
                                        MAX (known->last, whole.last) };
        }
    }
}

static char *
skeleton_of (const sides_t *sides, enum side side, struct line_range range)
{
  GString *skeleton = g_string_new (NULL);
  for (uint32_t line = range.first; line <= range.last; line++)
    g_string_append (skeleton, line_at (sides, side, line)->skeleton);
  return g_string_free (skeleton, false);
}

/* The nearest line from NUMBER on, in the direction of STEP, that is not blank; or 0.  */
static uint32_t
nearest_code (const sides_t *sides, enum side side, uint32_t number, int step)
{
  while (number > 0 && number < sides->outlines[side]->len && is_blank (sides, side, number))
    number += step;
  return number < sides->outlines[side]->len ? number : 0;
}

/* Whether the lines are whole statements, or none, which can go or come without a change to what
   the ones around them mean.  *STANDS_ALONE says that all of them end in a brace.  */
static bool
is_sequence (const sides_t *sides, enum side side, struct line_range range, bool *stands_alone)
{
  g_autofree char *skeleton = skeleton_of (sides, side, range);
  const char *next = line_at (sides, side, nearest_code (sides, side, range.last + 1, 1))->skeleton;
  ssize_t depth = 0;
  *stands_alone = true;
  for (const char *bone = skeleton; *bone && depth >= 0; bone++)
    {
      depth += (*bone == '{') - (*bone == '}');
      *stands_alone &= depth > 0 || *bone != ';';
      if (depth == 0 && *bone == BONE_LABEL)
        return false;
    }
  return depth == 0 && *skeleton != BONE_CONTINUES && *next != BONE_CONTINUES
         && !strchr (skeleton, BONE_CONDITIONAL)
         && line_at (sides, side, range.first - 1)->after == BETWEEN_STATEMENTS
         && line_at (sides, side, range.last)->after == BETWEEN_STATEMENTS;
}

/* Widen *RANGE to whole statements, and say whether each of those has code.  */
static bool
widen_to_statements (const struct finder *finder, struct line_range *range,
                     struct line_range function)
{
  const sides_t *sides = finder->sides;
  while (range->first > function.first
         && line_at (sides, finder->built, range->first)->before == IN_STATEMENT)
    range->first--;
  while (range->last < function.last
         && line_at (sides, finder->built, range->last)->after == IN_STATEMENT)
    range->last++;
  bool statement_has_code = false, any_has_code = false;
  for (uint32_t number = range->first; number <= range->last; number++)
    {
      const struct outline_line *line = line_at (sides, finder->built, number);
      any_has_code |= statement_has_code |= finder->facts[number].has_code;
      if (line->after == IN_STATEMENT)
        continue;
      /* A brace or an "else" in the middle is reached only by way of the lines before.  */
      bool is_joint
          = number > range->first
            && (!line->code[strspn (line->code, "{} ")] || g_str_equal (line->code, "else"));
      if (!statement_has_code && *line->code && !is_joint)
        return false;
      statement_has_code = false;
    }
  return any_has_code;
}

/* For statements that are to go before line NUMBER, find one that every test passing there runs. */
static bool
find_neighbour (const struct finder *finder, uint32_t number, struct line_range function,
                struct line_range *found)
{
  const sides_t *sides = finder->sides;
  uint32_t after = nearest_code (sides, finder->built, number, 1),
           before = nearest_code (sides, finder->built, number - 1, -1);
  const struct outline_line *next = line_at (sides, finder->built, after),
                            *previous = line_at (sides, finder->built, before);
  *found = (struct line_range){ after, after };
  if (after && *next->code != '}'
      && !strpbrk (next->skeleton, (char[]){ BONE_LABEL, BONE_CONDITIONAL, BONE_DIRECTIVE, 0 })
      && widen_to_statements (finder, found, function))
    return true;
  *found = (struct line_range){ before, before };
  if (!before || !widen_to_statements (finder, found, function))
    return false;
  g_autofree char *skeleton = skeleton_of (sides, finder->built, *found);
  return (g_str_equal (skeleton, ";")
          && line_at (sides, finder->built, found->first)->before == BETWEEN_STATEMENTS)
         || (g_str_has_suffix (previous->skeleton, "{") && *skeleton == BONE_CONTROL);
}

/* The lines whose tests a change inside FUNCTION can affect.  */
static struct line_range
affected_lines (const struct finder *finder, const struct change *change,
                struct line_range function)
{
  const sides_t *sides = finder->sides;
  struct line_range built = change->lines[finder->built], other = change->lines[!finder->built];
  g_autofree char *old = skeleton_of (sides, OLD, change->lines[OLD]),
                  *new = skeleton_of (sides, NEW, change->lines[NEW]);
  bool unused;
  bool are_sequences = is_sequence (sides, finder->built, built, &unused)
                       && is_sequence (sides, !finder->built, other, &unused);
  bool keeps_shape = g_str_equal (old, new)
                     && !strpbrk (old, (char[]){ BONE_LABEL, BONE_CONDITIONAL, 0 })
                     && line_at (sides, OLD, change->lines[OLD].last)->after
                            == line_at (sides, NEW, change->lines[NEW].last)->after;
  if (is_empty (built) && are_sequences)
    return find_neighbour (finder, built.first, function, &built) ? built : function;
  if (is_empty (built) && line_at (sides, finder->built, built.last)->after == IN_STATEMENT)
    built = (struct line_range){ built.last, built.first };
  return (are_sequences || keeps_shape) && !is_empty (built)
                 && widen_to_statements (finder, &built, function)
             ? built
             : function;
}

/* The compiler may run such a function itself, for a test that then never calls it.  */
static bool
is_constexpr (const struct finder *finder, struct line_range function)
{
  uint32_t first = function.first;
  while (first > 1 && line_at (finder->sides, finder->built, first)->before == IN_STATEMENT)
    first--;
  g_autofree char *skeleton
      = skeleton_of (finder->sides, finder->built, (struct line_range){ first, function.first });
  return memchr (skeleton, BONE_CONSTEXPR, strcspn (skeleton, "{"));
}

static bool
has_directive (const sides_t *sides, const struct change *change)
{
  g_autofree char *old = skeleton_of (sides, OLD, change->lines[OLD]),
                  *new = skeleton_of (sides, NEW, change->lines[NEW]);
  return strchr (old, BONE_DIRECTIVE) || strchr (new, BONE_DIRECTIVE);
}

static bool
are_whole_functions (const sides_t *sides, const struct change *change)
{
  enum side side = is_empty (change->lines[OLD]) ? NEW : OLD;
  bool stands_alone;
  return is_empty (change->lines[!side])
         && is_sequence (sides, side, change->lines[side], &stands_alone) && stands_alone;
}

static struct probe
probe_change (const struct finder *finder, const struct change *change)
{
  const sides_t *sides = finder->sides;
  struct line_range built = change->lines[finder->built];
  /* For a gap, these are the lines on either side of it.  */
  struct line_range first = finder->facts[built.first].function,
                    last = finder->facts[built.last].function;
  struct probe probe = { .reach = sides->kind == FILE_SOURCE ? REACH_PROGRAMS : REACH_ALL };
  if (has_directive (sides, change))
    return probe;
  bool is_inside = first.first > 0 && first.first == last.first;
  if (sides->kind == FILE_SOURCE && are_whole_functions (sides, change)
      && !(is_inside && (is_empty (built) || built.first > first.first)))
    probe.reach = REACH_UNITS;
  else if (is_inside && !is_constexpr (finder, first))
    probe = (struct probe){ .reach = REACH_LINES, .lines = affected_lines (finder, change, first) };
  return probe;
}

static void
add_probes (const struct finder *finder, const struct change *change, bool only_lines)
{
  struct line_range built = change->lines[finder->built];
  bool has_code = false;
  for (uint32_t line = built.first; line <= built.last; line++)
    if (finder->facts[line].has_code)
      {
        struct probe probe = { REACH_LINES, { line, line }, { line, line }, finder->built };
        g_array_append_val (finder->probes, probe);
        has_code = true;
      }
  struct probe probe = probe_change (finder, change);
  probe.shown_side = is_empty (change->lines[NEW]) ? OLD : NEW;
  probe.shown = has_code && probe.reach == REACH_LINES ? (struct line_range){ 1, 0 }
                                                       : change->lines[probe.shown_side];
  if (!only_lines || (!has_code && probe.reach == REACH_LINES))
    g_array_append_val (finder->probes, probe);
}

GArray *
find_probes (const sides_t *sides, enum side built, const GArray *notes, bool only_lines)
{
  uint32_t count = sides->outlines[built]->len - 1;
  g_autofree struct line_facts *facts = g_new0 (struct line_facts, count + 2);
  for (EACH_ELEMENT (struct file_notes, of, notes))
    add_facts (facts, count, *of);
  struct finder finder = { sides, built, facts, g_array_new (false, false, sizeof (struct probe)) };
  for (EACH_ELEMENT (struct change, change, sides->changes))
    add_probes (&finder, change, only_lines);
  return finder.probes;
}
