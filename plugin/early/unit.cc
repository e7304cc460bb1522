/* Take a unit over from libgcov: mark its functions, and swap GCC's descriptors, constructor and
   destructor for entries in the binary's tables (see sections.h).  Runs before "whole-program",
   when the descriptors exist and nothing has been inlined or streamed for -flto.  */
#include "abi/abi.h"
#include "target/assembly.h"
#include "descriptor.h"
#include "embed.h"
#include "events.h"
#include "flow.h"
#include "abi/sections.h"
#include "mark.h"
#include "passes.h"
#include "runtime-calls.h"

static byte_string
encode_shape (const unit_descriptor &unit)
{
  byte_string shape;
  shape.varint (unit.version);
  shape.varint (unit.checksum);
  shape.string (unit.gcda_name);
  shape.varint (unit.kinds);
  shape.varint (unit.functions.size ());
  for (const function_descriptor &function : unit.functions)
    {
      for (uint32_t word : { function.ident, function.line_checksum, function.cfg_checksum })
        shape.fixed (word, 4);
      for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
        if (unit.kinds >> kind & 1)
          shape.varint (function.lengths[kind]);
    }
  return shape;
}

static std::string
sized_entry (const byte_string &body)
{
  byte_string entry;
  entry.fixed (body.size () + 4, 4);
  entry.append (body);
  return entry.directive ();
}

static std::string
table_entries (const unit_descriptor &unit, const byte_string &shape, uint64_t hash)
{
  byte_string description, names, key;
  description.fixed (unit.stamp, 4);
  description.fixed (hash, 8);
  description.string (default_profile_directory ());
  description.string (shape);
  names.fixed (hash, 8);
  for (const function_descriptor &function : unit.functions)
    {
      description.string (function.flow);
      names.append (function.name);
      names.push_back (0);
    }
  key.fixed (cp_unit_key (hash, unit.stamp), 8);

  std::string patterns;
  if (unit.gcda_name.find ('%') != std::string::npos)
    {
      byte_string name;
      name.append (unit.gcda_name + '\0');
      patterns = within_section (CP_PATTERNS_SECTION, "\"aR\",%progbits", name.directive ());
    }

  /* Weak, because the same object can be linked twice.  */
  std::string seen = seen_symbol (hash);
  return patterns + within_section (CP_UNITS_SECTION, "\"aR\",%progbits", sized_entry (description))
         + within_section (CP_INDEX_SECTION, "\"aR\",%progbits", key.directive ())
         + within_section (CP_NAMES_SECTION, "\"\",%progbits", sized_entry (names)) + "\t.ifndef "
         + seen + "\n"
         + within_section (CP_SEEN_SECTION, "\"aw\",%nobits",
                           "\t.weak " + seen + "\n\t.hidden " + seen + "\n" + seen + ":\n\t.zero "
                               + std::to_string (unit.functions.size ()) + "\n")
         + "\t.endif\n";
}

void
take_over_unit (bool atomic)
{
  unit_descriptor unit = {};
  bool described = read_gcov_descriptors (&unit);
  byte_string shape = encode_shape (unit);
  uint64_t hash = cp_hash (shape.data (), shape.size ());

  marker common = {};
  common.unit = hash;
  common.atomic = atomic;
  common.expects_signals = unit_handles_signals ();
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (gimple_in_ssa_p (DECL_STRUCT_FUNCTION (node->decl)) && !registers_with_libgcov (node))
      {
        push_cfun (DECL_STRUCT_FUNCTION (node->decl));
        int position = mark_function (unit, common);
        if (position >= 0)
          unit.functions[position].flow = describe_flow (cfun);
        pop_cfun ();
      }
  remove_gcov_data ();
  if (!described)
    return;

  std::string text = runtime_request () + table_entries (unit, shape, hash);
  /* Our __gcov_dump stands in for libgcov's, so it needs libgcov's writer wherever it may be
     called for units of other modules.  */
  if (insert_event_calls () || flag_shlib)
    text += "\t.globl __gcov_init\n";
  if (flag_generate_lto)
    define_libgcov_stand_ins ();
  symtab->finalize_toplevel_asm (build_string (text.size () + 1, text.c_str ()));
}
