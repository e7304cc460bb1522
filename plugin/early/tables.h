/* A unit's entries in the binary's tables, which abi/sections.h describes.  */
#ifndef COMPACTPROF_TABLES_H
#define COMPACTPROF_TABLES_H

#include "descriptor.h"

/* It does not depend on the flows, so it can be had before they are known.  */
uint64_t hash_of_unit (const unit_descriptor &);

/* Assembly text.  */
std::string table_entries (const unit_descriptor &, const std::string &default_directory);

#endif
