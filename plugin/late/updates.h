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
};

/* Whether what comes after STATEMENT may run less or more often than what comes before.  */
bool separates_counts (gimple *statement);

/* Leaves one marker in place for each update.  */
std::vector<update> collect_updates ();

#endif
