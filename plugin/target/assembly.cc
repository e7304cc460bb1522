/* Building the data that the plugin hands to the assembler.  */
#include "assembly.h"
#include "abi/abi.h"

void
byte_string::fixed (uint64_t value, unsigned size)
{
  for (; size > 0; size--, value >>= 8)
    push_back (value & 0xff);
}

void
byte_string::varint (uint64_t value)
{
  for (; value >= 0x80; value >>= 7)
    push_back ((value & 0x7f) | 0x80);
  push_back (value);
}

std::string
byte_string::directive () const
{
  std::string text = "\t.ascii \"";
  for (unsigned char byte : *this)
    if (ISALNUM (byte) || byte == '_')
      text += byte;
    else
      text += { '\\', char ('0' + (byte >> 6)), char ('0' + (byte >> 3 & 7)),
                char ('0' + (byte & 7)) };
  return text + "\"\n";
}

std::string
within_section (const std::string &name, const std::string &attributes, const std::string &text)
{
  return "\t.pushsection " + name + "," + attributes + "\n" + text + "\t.popsection\n";
}

std::string
seen_symbol (uint64_t unit_hash)
{
  return CP_PREFIX "seen_" + std::to_string (unit_hash);
}
