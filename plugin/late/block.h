/* One emitted function's block of physical counters, and its map (see abi.h).  */
#ifndef COMPACTPROF_BLOCK_H
#define COMPACTPROF_BLOCK_H

#include "early/marker.h"

/* One physical update, standing for markers that always run together.  */
struct update
{
  gimple *statement; /* The first marker's.  */
  std::vector<marker> markers;
  int frequency;
  bool on_entry; /* A MARK_FIRST that the function's first lookup takes care of.  */
  unsigned word;

  const marker &first () const { return markers.front (); }
};

class counter_block
{
public:
  /* Gives each update its word, and writes the map and the slots.  */
  counter_block (std::vector<update> &updates);

  /* Assembler expressions.  */
  std::string map () const;
  std::string slot (bool on_entry) const;
  std::string first_run_list (const update &) const;

  bool atomic = false;

private:
  std::string label (const char *name) const;
  unsigned unit_number (uint64_t hash) const;
  std::string first_run_text (const update &) const;
  std::string map_text (const std::vector<update *> &by_word, unsigned words, bool entry) const;

  unsigned number;
  std::vector<uint64_t> units;
};

#endif
