/* Lay out one emitted function's block of physical counters, and write its map (see abi.h).  */
#include "block.h"
#include "abi/abi.h"
#include "early/identity.h"
#include "early/embed.h"
#include "target/runtime-choice.h"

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
order_updates (std::vector<update> &updates, unsigned first_word)
{
  std::vector<update *> order;
  for (update &update : updates)
    order.push_back (&update);
  std::ranges::stable_sort (order,
                            [] (update *a, update *b) { return a->frequency > b->frequency; });

  auto far = order.begin ();
  for (unsigned words = first_word;
       far != order.end () && (words += word_count (**far)) <= near_words;)
    ++far;
  auto by_counter = [] (const update *a, const update *b)
    {
      const marker &x = a->first (), &y = b->first ();
      return std::tie (x.function, x.kind, y.index) < std::tie (y.function, y.kind, x.index);
    };
  std::stable_sort (order.begin (), far, by_counter);
  std::stable_sort (far, order.end (), by_counter);
  return order;
}

std::string
counter_block::map () const
{
  return ".Lcp_map" + std::to_string (number);
}

std::string
counter_block::slot () const
{
  return ".Lcp_slot" + std::to_string (number);
}

uint64_t
counter_block::owner (uint64_t unit, unsigned function) const
{
  return uint64_t (function) * units.size () + (std::ranges::find (units, unit) - units.begin ());
}

void
counter_block::find_owners (const std::vector<update> &updates)
{
  auto add_unit = [this] (uint64_t unit)
    {
      if (!std::ranges::contains (units, unit))
        units.push_back (unit);
    };
  logical_function own;
  bool has_own = numbered_function (cfun->decl, &own);
  if (has_own)
    add_unit (own.unit);
  for (const update &update : updates)
    for (const marker &mark : update.markers)
      {
        add_unit (mark.unit);
        atomic |= mark.atomic;
        pinned &= mark.keeps_thread;
      }
  pinned |= atomic;

  self = has_own ? 1 + owner (own.unit, own.position) : 0;
  for (const update &update : updates)
    for (const marker &mark : update.markers)
      if (mark.numbered && 1 + owner (mark.unit, mark.function) != self)
        inlined.emplace (owner (mark.unit, mark.function), inlined.size () + 1);
}

byte_string
counter_block::encode_entries (const std::vector<update *> &by_word) const
{
  byte_string entries;
  uint64_t current = -1;
  auto add_entry = [&] (const marker &mark, unsigned index, bool same_word)
    {
      bool changes = owner (mark.unit, mark.function) != current;
      entries.varint (1
                      + (uint64_t (index) << 6 | mark.kind << 2 | (changes ? CP_ENTRY_FUNCTION : 0)
                         | (same_word ? CP_ENTRY_SAME_WORD : 0)));
      if (changes)
        entries.varint (current = owner (mark.unit, mark.function));
      if (changes && is_numbered ())
        entries.varint (inlined.contains (current) ? inlined.at (current) : 0);
      if (mark.kind >= CP_CONSTANT_VALUE)
        entries.varint (TREE_INT_CST_LOW (mark.value));
    };
  for (const update *update : by_word)
    if (update->first ().op == MARK_PICK)
      for (unsigned i = 0; i < word_count (*update); i++)
        add_entry (update->first (), update->first ().index + i, false);
    else
      for (const marker &mark : update->markers)
        add_entry (mark, mark.index, &mark != &update->first ());
  entries.push_back (0);
  return entries;
}

/* All but the link to the slots.  */
byte_string
counter_block::encode_map (const std::vector<update *> &by_word, unsigned words) const
{
  bool unsummed = std::ranges::any_of (
      by_word, [] (const update *each)
        { return each->first ().op != MARK_ADD && each->first ().op != MARK_PICK; });
  byte_string rest, whole;
  rest.varint (uint64_t (words) * CP_MAP_FLAGS_LIMIT + (atomic ? CP_MAP_ATOMIC : 0)
               + (is_numbered () ? CP_MAP_NUMBERED : 0) + (pinned ? CP_MAP_PINNED : 0)
               + (unsummed ? CP_MAP_UNSUMMED : 0));
  rest.varint (units.size ());
  for (uint64_t hash : units)
    rest.fixed (hash, 8);
  if (is_numbered ())
    {
      rest.varint (self);
      rest.varint (inlined.size ());
    }
  rest.append (encode_entries (by_word));
  whole.string (rest);
  if (whole.size () % 2)
    whole.push_back (0);
  return whole;
}

counter_block::counter_block (std::vector<update> &updates)
{
  static unsigned blocks_made;
  number = blocks_made++;
  find_owners (updates);

  unsigned words = is_numbered (), slots = 1 + is_numbered ();
  std::vector<update *> by_word = order_updates (updates, words);
  for (update *update : by_word)
    {
      update->word = words;
      words += word_count (*update);
    }
  encoded = encode_map (by_word, words);
  if (!HOSTED_RUNTIME_CHOSEN)
    return;
  std::string text = within_section (CP_MAPS_SECTION, "\"aR\",%progbits",
                                     "\t.p2align 1\n" + map () + ":\n\t.long " + slot () + " - .\n"
                                         + encoded.directive ())
                     + within_section (CP_SLOTS_SECTION, "\"awR\",%nobits",
                                       "\t.p2align 3\n" + slot () + ":\n" + zeros (8 * slots))
                     + within_section (CP_ROOM_SECTION, "\"awR\",%nobits",
                                       zeros (cp_room_for (words, 4 + encoded.size ())));
  require_runtime ();
  fputs (text.c_str (), asm_out_file);
}
