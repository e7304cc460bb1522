/* Lay out one emitted function's block of physical counters, and write its map (see abi.h).  */
#include "block.h"
#include "abi/abi.h"
#include "target/assembly.h"
#include "early/embed.h"

static const unsigned near_words = 2 * CP_BLOCK_BIAS / 8;

static unsigned
word_count (const update &update)
{
  const marker &mark = update.first ();
  return mark.op == MARK_PICK ? pick_span (mark.kind) : cp_kind_words (mark.kind);
}

/* The hottest updates get the short displacements.  Otherwise a function's counters stay together,
   the last first, so that a flush sizes its vectors at once.  */
static std::vector<update *>
order_updates (std::vector<update> &updates)
{
  std::vector<update *> order;
  for (update &update : updates)
    if (!update.on_entry)
      order.push_back (&update);
  std::stable_sort (order.begin (), order.end (),
                    [] (update *a, update *b) { return a->frequency > b->frequency; });

  auto far = order.begin ();
  for (unsigned words = 0; far != order.end () && (words += word_count (**far)) <= near_words;)
    ++far;
  auto by_counter = [] (const update *a, const update *b) {
    const marker &x = a->first (), &y = b->first ();
    return std::tie (x.function, x.kind, y.index) < std::tie (y.function, y.kind, x.index);
  };
  std::stable_sort (order.begin (), far, by_counter);
  std::stable_sort (far, order.end (), by_counter);
  return order;
}

std::string
counter_block::label (const char *name) const
{
  return ".Lcp_" + (name + std::to_string (number));
}

std::string
counter_block::map () const
{
  return label ("map");
}

std::string
counter_block::slot (bool on_entry) const
{
  return label ("slot") + (on_entry ? "+8" : "");
}

std::string
counter_block::first_run_list (const update &update) const
{
  return label ("first") + (update.on_entry ? "" : "_" + std::to_string (update.word));
}

unsigned
counter_block::unit_number (uint64_t hash) const
{
  return std::find (units.begin (), units.end (), hash) - units.begin ();
}

static std::string
relative (const std::string &target)
{
  return "\t.long " + target + " - .\n";
}

std::string
counter_block::first_run_text (const update &update) const
{
  std::string text = first_run_list (update) + ":\n";
  if (!update.on_entry)
    text += "\t.uleb128 " + std::to_string (update.word) + "\n";
  for (const marker &mark : update.markers)
    text += relative (label ("units") + "+"
                      + std::to_string (unit_number (mark.unit) * CP_MAP_UNIT_SIZE))
            + "\t.uleb128 "
            + std::to_string (mark.function * 2 + (&mark != &update.markers.back ())) + "\n";
  return text;
}

std::string
counter_block::map_text (const std::vector<update *> &by_word, unsigned words, bool entry) const
{
  byte_string entries;
  uint64_t function = -1;
  auto add_entry = [&] (const marker &mark, unsigned index, bool same_word) {
    uint64_t owner = uint64_t (mark.function) * units.size () + unit_number (mark.unit);
    bool changes = owner != function && mark.op != MARK_FIRST;
    entries.varint (1
                    + (uint64_t (index) << 6 | mark.kind << 2 | (changes ? CP_ENTRY_FUNCTION : 0)
                       | (same_word ? CP_ENTRY_SAME_WORD : 0)));
    if (changes)
      entries.varint (function = owner);
    if (mark.kind >= CP_CONSTANT_VALUE)
      entries.varint (TREE_INT_CST_LOW (mark.value));
  };
  for (const update *update : by_word)
    if (update->first ().op == MARK_PICK)
      for (unsigned i = 0; i < word_count (*update); i++)
        add_entry (update->first (), update->first ().index + i, false);
    else if (update->first ().op == MARK_FIRST)
      add_entry (update->first (), 0, false);
    else
      for (const marker &mark : update->markers)
        add_entry (mark, mark.index, &mark != &update->first ());
  entries.push_back (0);

  byte_string counts, head;
  counts.varint (words * 4 + (atomic ? CP_MAP_ATOMIC : 0) + (entry ? CP_MAP_ENTRY_SLOT : 0));
  counts.varint (units.size ());
  size_t fixed_size = counts.size () + units.size () * CP_MAP_UNIT_SIZE;
  if (fixed_size + entries.size () < words)
    entries.resize (words - fixed_size);
  head.varint (fixed_size + entries.size ());
  head.append (counts);

  std::string text
      = map () + ":\n" + relative (slot (false)) + head.directive () + label ("units") + ":\n";
  for (uint64_t hash : units)
    text += "\t.quad " + std::to_string (hash) + "\n\t.hidden " + seen_symbol (hash) + "\n"
            + relative (seen_symbol (hash));
  return text + entries.directive ();
}

counter_block::counter_block (std::vector<update> &updates)
{
  static unsigned blocks_made;
  number = blocks_made++;

  const update *entry = NULL;
  for (const update &update : updates)
    {
      entry = update.on_entry ? &update : entry;
      for (const marker &mark : update.markers)
        {
          atomic |= mark.atomic;
          if (unit_number (mark.unit) == units.size ())
            units.push_back (mark.unit);
        }
    }

  std::vector<update *> by_word = order_updates (updates);
  unsigned words = 0;
  std::string text;
  for (update *update : by_word)
    {
      update->word = words;
      words += word_count (*update);
      if (update->first ().op == MARK_FIRST)
        text += first_run_text (*update);
    }
  if (entry)
    text += first_run_text (*entry);
  text += map_text (by_word, words, entry);

  text = within_section (CP_MAPS_SECTION, "\"a\",%progbits", text)
         + within_section (CP_SLOTS_SECTION, "\"aw\",%nobits",
                           "\t.p2align 3\n" + slot (false) + ":\n\t.zero "
                               + (entry ? "16\n" : "8\n"));
  fputs (text.c_str (), asm_out_file);
  require_runtime (MAX (words, 1) * 8);
}
