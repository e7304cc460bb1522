/* Writes what abi/bare.h lays out.  Pointers go through GCC, which knows the target's directives.
 */
#include "bare-object.h"
#include "abi/bare.h"
#include "base/hash.h"
#include "early/bare-request.h"
#include "early/identity.h"

static const char counters_symbol[] = "*__compactprof_counters";

static byte_string maps;
static unsigned word_count;
static bool needs_lock_hooks;

/* To GCC it is defined elsewhere, since its size is known only at the end.  It is not public, so
   it is still addressed directly.  */
static tree
counters_variable ()
{
  tree name = get_identifier (counters_symbol);
  if (varpool_node *known = varpool_node::get_for_asmname (name))
    return known->decl;
  tree decl
      = build_decl (BUILTINS_LOCATION, VAR_DECL, name, build_array_type (uint64_type_node, 0));
  SET_DECL_ASSEMBLER_NAME (decl, name);
  DECL_EXTERNAL (decl) = DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = true;
  TREE_ADDRESSABLE (decl) = TREE_USED (decl) = true;
  SET_DECL_ALIGN (decl, 64);
  varpool_node::get_create (decl);
  return decl;
}

tree
add_bare_block (const byte_string &map, unsigned words)
{
  maps.append (map);
  tree pointer_type = build_pointer_type (uint64_type_node);
  tree start = build2 (MEM_REF, uint64_type_node, build_fold_addr_expr (counters_variable ()),
                       build_int_cst (pointer_type, 8 * word_count));
  word_count += words;
  return build1 (ADDR_EXPR, pointer_type, start);
}

void
require_lock_hooks ()
{
  needs_lock_hooks = true;
}

static void
emit (const std::string &text)
{
  fputs (text.c_str (), asm_out_file);
}

static void
emit_pointer (rtx address, bool aligned = true)
{
  assemble_integer (address, POINTER_SIZE_UNITS, aligned ? POINTER_SIZE : BITS_PER_UNIT, true);
}

static void
emit_pointer (const char *symbol)
{
  emit_pointer (gen_rtx_SYMBOL_REF (Pmode, symbol));
}

static void
open_section (const std::string &name_and_attributes, unsigned alignment)
{
  emit ("\t.pushsection " + name_and_attributes + "\n\t.balign " + std::to_string (alignment)
        + "\n");
}

/* The entry is tied to the function's section, and to its group, so the linker drops them together.
 */
void
emit_bare_target (function *fn)
{
  uint32_t id = profile_id (fn->decl);
  if (!id || cgraph_node::get (fn->decl)->local)
    return;
  std::string attributes = "\"o\",%progbits,", group;
  if (tree name = DECL_COMDAT_GROUP (fn->decl))
    {
      attributes = "\"oG\",%progbits,";
      group
          = std::string (",") + targetm.strip_name_encoding (IDENTIFIER_POINTER (name)) + ",comdat";
    }
  rtx address = XEXP (DECL_RTL (fn->decl), 0);
  emit ("\t.pushsection " CP_BARE_TARGETS_SECTION "," + attributes);
  assemble_name (asm_out_file, XSTR (address, 0));
  emit (group + "\n");
  emit_pointer (address, false);
  byte_string rest;
  rest.fixed (id, 4);
  emit (rest.directive () + "\t.popsection\n");
}

void
begin_bare_object ()
{
  if (asm_out_file)
    emit (bare_announcement ());
}

static void
emit_description ()
{
  byte_string head;
  head.append (std::string (CP_BARE_OBJECT_MARK));
  head.fixed (word_count, 4);
  if (BYTES_BIG_ENDIAN)
    std::reverse (head.end () - 4, head.end ());
  head.fixed (cp_hash (maps.data (), maps.size ()), 8);

  open_section (".data.compactprof,\"aw\",%progbits", MAX (4, POINTER_SIZE_UNITS));
  emit (".Lcp_object:\n" + head.directive ());
  emit_pointer (counters_symbol);
  emit_pointer ("*.Lcp_code");
  /* The runtime's own references are weak, since plain updates need no hooks.  */
  if (needs_lock_hooks)
    {
      emit_pointer ("compactprof_lock");
      emit_pointer ("compactprof_unlock");
    }
  emit ("\t.popsection\n");

  open_section (CP_BARE_OBJECTS_SECTION ",\"aR\",%progbits", POINTER_SIZE_UNITS);
  emit_pointer ("*.Lcp_object");
  emit ("\t.popsection\n");
}

void
finish_bare_object ()
{
  if (!word_count || seen_error ())
    return;
  byte_string entry;
  entry.varint (CP_BARE_VERSION);
  entry.string (maps);
  std::string name = counters_symbol + 1, size = std::to_string (8 * word_count);
  emit (within_section (CP_BARE_MAPS_SECTION, "\"R\",%progbits", entry.directive ())
        + within_section (".text.compactprof", "\"ax\",%progbits", ".Lcp_code:\n")
        + within_section (".bss.compactprof", "\"aw\",%nobits",
                          "\t.balign 8\n\t.type " + name + ", %object\n\t.size " + name + ", "
                              + size + "\n" + name + ":\n" + zeros (8 * word_count)));
  emit_description ();
}
