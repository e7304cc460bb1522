#include "identity.h"
#include "marker.h"

/* No source can spell these attributes.  */
static const char id_attribute[] = "compactprof id";
static const char unit_attribute[] = "compactprof unit";
static const char position_attribute[] = "compactprof position";

static void
set_attribute (tree decl, const char *name, uint64_t value)
{
  tree argument = build_tree_list (NULL_TREE, marker_constant (value));
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier (name), argument, DECL_ATTRIBUTES (decl));
}

static uint64_t
attribute_value (tree decl, const char *name)
{
  tree attribute = lookup_attribute (name, DECL_ATTRIBUTES (decl));
  return attribute ? TREE_INT_CST_LOW (TREE_VALUE (TREE_VALUE (attribute))) : 0;
}

void
set_profile_id (tree function_decl, uint32_t id)
{
  set_attribute (function_decl, id_attribute, id);
}

uint32_t
profile_id (tree function_decl)
{
  return attribute_value (function_decl, id_attribute);
}

void
set_numbered_function (tree function_decl, logical_function function)
{
  set_attribute (function_decl, unit_attribute, function.unit);
  set_attribute (function_decl, position_attribute, function.position + 1);
}

bool
numbered_function (tree function_decl, logical_function *function)
{
  uint64_t position = attribute_value (function_decl, position_attribute);
  *function = { attribute_value (function_decl, unit_attribute), unsigned (position - 1) };
  return position;
}

std::string
symbol_name (tree decl)
{
  return targetm.strip_name_encoding (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl)));
}
