/* The physical updates of the function being lowered.  */
#ifndef COMPACTPROF_UPDATES_H
#define COMPACTPROF_UPDATES_H

#include "early/marker.h"

/* One physical update, standing for markers that always run together.  */
struct update
{
  gimple *statement; /* The first marker's.  */
  std::vector<marker> markers;
  int frequency;
  unsigned word;

  const marker &first () const { return markers.front (); }
  bool is_increment () const { return first ().op == MARK_ADD && integer_onep (first ().amount); }
};

/* VALUE, without the casts that cannot change an address.  */
tree without_casts (tree value);

/* The profile id of the function at ADDRESS, if this compilation settles it.  */
uint32_t known_target (tree address);

/* Each comes after those that lead to it, except around a loop.  */
std::vector<basic_block> blocks_in_flow_order ();

/* Whether what comes after STATEMENT may run less or more often than what comes before.  */
bool separates_counts (gimple *statement);

/* Leaves one marker in place for each update.  */
std::vector<update> collect_updates ();

#endif
