/* One emitted function's block of physical counters, and its map (see abi.h).  */
#ifndef COMPACTPROF_BLOCK_H
#define COMPACTPROF_BLOCK_H

#include "target/assembly.h"
#include "updates.h"

class counter_block
{
public:
  /* Gives each update its word, and writes the map and reserves the slots and the room.  */
  explicit counter_block (std::vector<update> &updates);

  /* Assembler expressions.  */
  std::string map () const;
  std::string slot () const;

  /* Whether the lookup on entry gives out first-run numbers.  */
  bool is_numbered () const { return self || !inlined.empty (); }

  bool atomic = false, pinned = true;
  byte_string encoded; /* The map, but for its link.  */

private:
  uint64_t owner (uint64_t unit, unsigned function) const;
  void find_owners (const std::vector<update> &);
  byte_string encode_entries (const std::vector<update *> &by_word) const;
  byte_string encode_map (const std::vector<update *> &by_word, unsigned words) const;

  unsigned number;
  std::vector<uint64_t> units;
  uint64_t self = 0; /* 1 + the owner that is the function itself, if numbered. */
  std::map<uint64_t, unsigned> inlined; /* The other numbered owners' places.  */
};

#endif
