/* What GCC's own descriptors say about the unit being compiled.  */
#ifndef COMPACTPROF_DESCRIPTOR_H
#define COMPACTPROF_DESCRIPTOR_H

#include "abi/kinds.h"
#include "target/gcc-compat.h"

struct function_descriptor
{
  std::string name, file;
  uint32_t line; /* Of the definition, or 0.  */
  uint32_t ident, line_checksum, cfg_checksum;
  unsigned lengths[CP_KIND_COUNT]; /* Counters, or sites for a CP_TOP kind.  */
  std::vector<unsigned char> flow;
};

struct unit_descriptor
{
  uint32_t version, stamp, checksum, kinds;
  std::string gcda_name;
  std::vector<function_descriptor> functions;
  std::map<tree, unsigned> function_of_counters;
};

/* The kind of one of GCC's counter arrays, or -1 for any other tree.  */
int counter_array_kind (tree);

/* False if GCC made no descriptors, which leaves no functions in UNIT.  */
bool read_gcov_descriptors (unit_descriptor *unit);

/* Whether NODE is the constructor or destructor that GCC made for the descriptors.  */
bool registers_with_libgcov (cgraph_node *node);

/* Removes those two, the descriptors and the counters.  */
void remove_gcov_data ();

#endif
