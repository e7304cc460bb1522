/* Building the data that the plugin hands to the assembler.  */
#ifndef COMPACTPROF_ASSEMBLY_H
#define COMPACTPROF_ASSEMBLY_H

#include "gcc-compat.h"

struct byte_string : std::vector<unsigned char>
{
  template <typename Bytes> void append (const Bytes &bytes)
  {
    insert (end (), bytes.begin (), bytes.end ());
  }

  template <typename Bytes> void string (const Bytes &bytes)
  {
    varint (bytes.size ());
    append (bytes);
  }

  void fixed (uint64_t value, unsigned size);
  void varint (uint64_t value);

  /* A line that assembles to these bytes.  */
  std::string directive () const;
};

/* TEXT assembled into a section.  ATTRIBUTES follow its name in .section.  */
std::string within_section (const std::string &name, const std::string &attributes,
                            const std::string &text);

std::string zeros (uint64_t size);

#endif
