/* Read and remove the descriptors that GCC builds for libgcov.  This is the one place that knows
   their layout: the initialisers' fields come in the order of libgcov's structures.  */
#include "descriptor.h"

static const char function_prefix[] = "__gcov_.";

static const char *
variable_name (tree decl)
{
  return VAR_P (decl) && TREE_STATIC (decl) && DECL_NAME (decl)
             ? IDENTIFIER_POINTER (DECL_NAME (decl))
             : "";
}

int
counter_array_kind (tree decl)
{
  std::string_view name = variable_name (decl);
  return name.starts_with ("__gcov") && name.size () > 7 && ISDIGIT (name[6]) && name[7] == '.'
             ? name[6] - '0'
             : -1;
}

static tree
field (tree initializer, unsigned position)
{
  return CONSTRUCTOR_ELT (initializer, position)->value;
}

static uint32_t
number (tree initializer, unsigned position)
{
  return TREE_INT_CST_LOW (field (initializer, position));
}

/* The object that a pointer field points into, or null.  */
static tree
pointee (tree initializer, unsigned position)
{
  if (position >= CONSTRUCTOR_NELTS (initializer))
    return nullptr;
  tree pointer = field (initializer, position);
  STRIP_NOPS (pointer);
  return TREE_CODE (pointer) == ADDR_EXPR ? get_base_address (TREE_OPERAND (pointer, 0)) : nullptr;
}

/* Without GCC's mark of an asm label.  */
static const char *
plain_symbol (const char *symbol)
{
  return symbol + (*symbol == '*');
}

/* Descriptors do not point to their functions, but are named after them.  */
static void
find_definitions (unit_descriptor *unit)
{
  std::map<std::string, tree> definitions;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (DECL_STRUCT_FUNCTION (node->decl) && DECL_ASSEMBLER_NAME_SET_P (node->decl))
      definitions[plain_symbol (node->asm_name ())] = node->decl;
  for (function_descriptor &function : unit->functions)
    {
      auto found = definitions.find (function.name);
      if (found == definitions.end ())
        continue;
      expanded_location place = expand_location (DECL_SOURCE_LOCATION (found->second));
      if (!place.file)
        continue;
      function.file = source_name_in_profiles (place.file);
      function.line = place.line;
    }
}

static void
read_function (tree variable, unit_descriptor *unit)
{
  tree info = DECL_INITIAL (variable);
  function_descriptor function = {};
  function.name = plain_symbol (variable_name (variable) + strlen (function_prefix));
  function.ident = number (info, 1);
  function.line_checksum = number (info, 2);
  function.cfg_checksum = number (info, 3);

  unsigned position = 0;
  for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
    if (unit->kinds >> kind & 1)
      {
        tree counters = field (field (info, 4), position++);
        function.lengths[kind] = number (counters, 0) / cp_counters_per_element (kind);
        if (tree array = pointee (counters, 1))
          unit->function_of_counters[array] = unit->functions.size ();
      }
  unit->functions.push_back (function);
}

bool
read_gcov_descriptors (unit_descriptor *unit)
{
  tree info = NULL_TREE;
  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
    if (strcmp (variable_name (variable->decl), "*.LPBX0") == 0)
      info = DECL_INITIAL (variable->decl);
  if (!info)
    return false;

  unit->version = number (info, 0);
  unit->stamp = number (info, 2);
  unsigned next = 3;
  unit->checksum = gcov_info_has_checksum ? number (info, next++) : 0;
  unit->gcda_name = TREE_STRING_POINTER (pointee (info, next++));

  tree mergers = field (info, next++);
  for (unsigned kind = 0; kind < CONSTRUCTOR_NELTS (mergers); kind++)
    unit->kinds |= (pointee (mergers, kind) != nullptr) << kind;

  tree functions = DECL_INITIAL (pointee (info, next + 1));
  for (unsigned i = 0; i < CONSTRUCTOR_NELTS (functions); i++)
    read_function (pointee (functions, i), unit);
  find_definitions (unit);
  return true;
}

bool
registers_with_libgcov (cgraph_node *node)
{
  if (!DECL_ARTIFICIAL (node->decl) || !node->callees
      || !(DECL_STATIC_CONSTRUCTOR (node->decl) || DECL_STATIC_DESTRUCTOR (node->decl)))
    return false;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (strcmp (call->callee->asm_name (), "__gcov_init") == 0
        || strcmp (call->callee->asm_name (), "__gcov_exit") == 0)
      return true;
  return false;
}

void
remove_gcov_data ()
{
  std::vector<symtab_node *> unwanted;
  cgraph_node *function;
  FOR_EACH_DEFINED_FUNCTION (function)
    if (registers_with_libgcov (function))
      unwanted.push_back (function);

  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
    {
      std::string_view name = variable_name (variable->decl);
      if (name.starts_with ("*.LPBX") || name.starts_with (function_prefix)
          || counter_array_kind (variable->decl) >= 0)
        unwanted.push_back (variable);
    }
  for (symtab_node *node : unwanted)
    node->remove ();
}
