/* The bytes come from the encoder that the runtime and the tool use.  */
#include "tables.h"
#include "abi/sections.h"
#include "code-hash.h"
#include "target/assembly.h"
#include "target/runtime-choice.h"
extern "C"
{
#include "format/descriptor.h"
#include "format/names.h"
}

void *
cp_map_memory (size_t size)
{
  return xcalloc (1, size);
}

void
cp_unmap_memory (void *memory, size_t)
{
  free (memory);
}

namespace
{
/* Memory for writers, until the end of the scope.  */
struct scratch
{
  cp_pool pool = {};
  ~scratch () { cp_pool_release (&pool); }
  cp_writer writer () { return { &pool, nullptr, 0, 0 }; }
};
}

template <typename Bytes>
static cp_bytes
view (const Bytes &bytes)
{
  return { reinterpret_cast<const unsigned char *> (bytes.data ()), bytes.size () };
}

/* Returns the unit's hash.  */
static uint64_t
encode_descriptor (cp_writer *writer, const unit_descriptor &unit)
{
  cp_descriptor descriptor = {};
  descriptor.version = unit.version;
  descriptor.checksum = unit.checksum;
  descriptor.name = view (unit.gcda_name);
  descriptor.kinds = unit.kinds;
  descriptor.function_count = unit.functions.size ();
  descriptor.code = unit_code_hash ();
  std::vector<cp_function_shape> shapes;
  for (const function_descriptor &function : unit.functions)
    {
      shapes.push_back ({ function.ident,
                          function.line_checksum,
                          function.cfg_checksum,
                          {},
                          view (function.flow) });
      std::copy_n (function.lengths, CP_KIND_COUNT, shapes.back ().lengths);
    }
  return cp_descriptor_write (writer, &descriptor, shapes.data ());
}

uint64_t
hash_of_unit (const unit_descriptor &unit)
{
  scratch memory;
  cp_writer unused = memory.writer ();
  return encode_descriptor (&unused, unit);
}

/* The compiler's directory, unless the user has kept it out of the object.  */
static std::string
source_directory (const unit_descriptor &unit)
{
  std::string directory = getpwd (), mangled = directory;
  std::ranges::replace (mangled, '/', '#');
  bool disclosed
      = unit.gcda_name.contains (directory + '/') || unit.gcda_name.contains (mangled + '#');
  return disclosed ? source_name_in_profiles (directory.c_str ()) : "";
}

static void
encode_names (cp_writer *writer, const unit_descriptor &unit)
{
  std::vector<cp_function_name> functions;
  for (const function_descriptor &function : unit.functions)
    functions.push_back ({ view (function.name), view (function.file), function.line });
  std::string directory = source_directory (unit);
  const cp_names names = { view (directory), functions.size (), functions.data () };
  cp_names_write (writer, &names);
}

static std::string
section_entry (const char *section, cp_bytes bytes)
{
  byte_string entry;
  entry.assign (bytes.data, bytes.data + bytes.size);
  return within_section (section, bare_runtime_chosen ? "\"R\",%progbits" : "\"aR\",%progbits",
                         entry.directive ());
}

std::string
table_entries (const unit_descriptor &unit, const std::string &default_directory)
{
  scratch memory;
  cp_writer descriptor = memory.writer (), names = memory.writer (), unit_entry = memory.writer (),
            index_entry = memory.writer (), names_entry = memory.writer ();
  uint64_t hash = encode_descriptor (&descriptor, unit);
  const cp_unit_entry entry
      = { hash, unit.stamp, view (default_directory), cp_written (&descriptor) };
  cp_unit_entry_write (&unit_entry, &entry);
  cp_write_u64 (&index_entry, cp_unit_key (hash, unit.stamp));
  encode_names (&names, unit);
  cp_names_entry_write (&names_entry, hash, cp_written (&names));

  std::string text = section_entry (CP_UNITS_SECTION, cp_written (&unit_entry))
                     + section_entry (CP_INDEX_SECTION, cp_written (&index_entry))
                     + section_entry (CP_NAMES_SECTION, cp_written (&names_entry));
  if (unit.gcda_name.contains ('%') || !IS_ABSOLUTE_PATH (unit.gcda_name.c_str ()))
    text += section_entry (CP_PATTERNS_SECTION, view (unit.gcda_name + '\0'));
  return text;
}
