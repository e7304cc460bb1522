/* Building the data that the plugin hands to the assembler.  */
#include "assembly.h"
extern "C"
{
#include "base/bytes.h"
}

void
byte_string::fixed (uint64_t value, unsigned size)
{
  for (; size > 0; size--, value >>= 8)
    push_back (value & 0xff);
}

void
byte_string::varint (uint64_t value)
{
  unsigned char bytes[CP_VARINT_MAX];
  insert (end (), bytes, cp_put_varint (bytes, value));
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
zeros (uint64_t size)
{
  return "\t.zero " + std::to_string (size) + "\n";
}
