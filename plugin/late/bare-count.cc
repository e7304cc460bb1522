/* Turn a function's updates into ordinary statements on static counters, for any target.
     before                   after
     MARK_ADD (f, 2, 1);      block = &counters[40];  block[1] += 1;
     MARK_TOP (f, 0, v);      value (&block[2], v, 1);  */
#include "bare-count.h"
#include "abi/abi.h"
#include "abi/bare.h"
#include "bare-joins.h"
#include "bare-object.h"
#include "target/runtime-choice.h"

namespace
{

class bare_code
{
public:
  bare_code (tree address, bool atomic);

  /* These make statements, for take.  */
  void find_block ();
  void count (const marker &, unsigned word);
  void choose (tree variable, unsigned word);
  void increment_chosen (tree variable);

  /* Numbers the function's first run on the edge WHERE.  */
  void number_first_run (edge where);

  gimple_seq take () { return std::exchange (statements, nullptr); }

private:
  tree assign (tree type, tree value);
  tree compute (tree_code, tree type, tree a, tree b);
  tree place (tree base, unsigned word);
  void call (const std::string &name, const std::vector<tree> &arguments);
  void combine (bool by_or, tree base, unsigned word, tree amount);

  tree address, block;
  const bool atomic, locked;
  gimple_seq statements = nullptr;
};

}

bare_code::bare_code (tree address, bool atomic)
    : address (address), block (make_ssa_name (TREE_TYPE (address))), atomic (atomic),
      locked (atomic && !has_64_bit_atomics ())
{
  if (locked)
    require_lock_hooks ();
}

/* Hidden from the optimisers, which would give each counter an address constant of its own.  */
void
bare_code::find_block ()
{
  vec<tree, va_gc> *outputs = nullptr, *inputs = nullptr;
  vec_safe_push (outputs, asm_operand ("=r", block));
  vec_safe_push (inputs, asm_operand ("0", address));
  gasm *statement = gimple_build_asm_vec ("", inputs, outputs, nullptr, nullptr);
  SSA_NAME_DEF_STMT (block) = statement;
  gimple_seq_add_stmt (&statements, statement);
}

tree
bare_code::assign (tree type, tree value)
{
  tree result = make_ssa_name (type);
  gimple_seq_add_stmt (&statements, gimple_build_assign (result, value));
  return result;
}

tree
bare_code::compute (tree_code code, tree type, tree a, tree b)
{
  return assign (type, build2 (code, type, a, b));
}

static tree
memory_at (tree type, tree base, unsigned offset)
{
  tree reference = build2 (MEM_REF, type, base, build_int_cst (build_pointer_type (type), offset));
  TREE_THIS_NOTRAP (reference) = true;
  return reference;
}

tree
bare_code::place (tree base, unsigned word)
{
  return compute (POINTER_PLUS_EXPR, TREE_TYPE (block), base, size_int (8 * word));
}

static tree
runtime_symbol (tree decl)
{
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_PUBLIC (decl) = DECL_EXTERNAL (decl) = DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = true;
  return decl;
}

void
bare_code::call (const std::string &name, const std::vector<tree> &arguments)
{
  std::string symbol = CP_BARE_PREFIX + name + (locked ? "_locked" : atomic ? "_atomic" : "");
  auto_vec<tree> values, types;
  for (tree argument : arguments)
    {
      values.safe_push (argument);
      types.safe_push (TREE_TYPE (argument));
    }
  tree type = build_function_type_array (void_type_node, types.length (), types.address ());
  cgraph_node *callee = cgraph_node::get_for_asmname (get_identifier (symbol.c_str ()));
  if (!callee)
    callee = cgraph_node::get_create (runtime_symbol (build_fn_decl (symbol.c_str (), type)));
  gcall *statement = gimple_build_call_vec (callee->decl, values);
  gimple_call_set_nothrow (statement, true);
  gimple_seq_add_stmt (&statements, statement);
}

void
bare_code::combine (bool by_or, tree base, unsigned word, tree amount)
{
  tree type = marker_type ();
  if (locked && !by_or && integer_onep (amount))
    call ("increment", { place (base, word) });
  else if (locked)
    call (by_or ? "or" : "add", { place (base, word), amount });
  else if (atomic)
    {
      tree builtin = builtin_decl_explicit (by_or ? BUILT_IN_ATOMIC_FETCH_OR_8
                                                  : BUILT_IN_ATOMIC_FETCH_ADD_8);
      tree pointer = place (base, word);
      gcall *statement = gimple_build_call (builtin, 3, pointer, amount,
                                            build_int_cst (integer_type_node, MEMMODEL_RELAXED));
      gimple_call_set_nothrow (statement, true);
      gimple_seq_add_stmt (&statements, statement);
    }
  else
    {
      tree counter = memory_at (type, base, 8 * word);
      tree sum = compute (by_or ? BIT_IOR_EXPR : PLUS_EXPR, type, assign (type, counter), amount);
      gimple_seq_add_stmt (&statements, gimple_build_assign (unshare_expr (counter), sum));
    }
}

static bool
is_site (const marker &mark)
{
  return mark.op == MARK_TOP || mark.op == MARK_CALL;
}

void
bare_code::count (const marker &mark, unsigned word)
{
  tree base = block;
  if (mark.op == MARK_PICK)
    {
      tree index = gimple_convert (&statements, sizetype, mark.value);
      base = compute (POINTER_PLUS_EXPR, TREE_TYPE (block), block,
                      compute (MULT_EXPR, sizetype, index, size_int (8)));
    }
  if (is_site (mark))
    call ("value", { place (base, word), mark.value, mark.amount });
  else
    combine (mark.op == MARK_OR, base, word, mark.amount);
}

void
bare_code::choose (tree variable, unsigned word)
{
  tree chosen = place (block, word);
  gimple_seq_add_stmt (&statements, gimple_build_assign (variable, chosen));
}

void
bare_code::increment_chosen (tree variable)
{
  combine (false, assign (TREE_TYPE (block), variable), 0, marker_constant (1));
}

static tree
first_run_clock ()
{
  tree name = get_identifier (CP_BARE_PREFIX "clock");
  varpool_node *clock = varpool_node::get_for_asmname (name);
  if (!clock)
    clock = varpool_node::get_create (
        runtime_symbol (build_decl (BUILTINS_LOCATION, VAR_DECL, name, uint32_type_node)));
  return clock->decl;
}

static void
append_to (basic_block block, gimple_seq statements)
{
  gimple_stmt_iterator end = gsi_last_bb (block);
  gsi_insert_seq_after (&end, statements, GSI_NEW_STMT);
}

/* The number fits the word's low half, which is cheaper to test.  */
void
bare_code::number_first_run (edge where)
{
  tree type = uint32_type_node;
  unsigned low_half = BYTES_BIG_ENDIAN ? 4 : 0;
  basic_block test = split_edge (where), first = split_edge (single_succ_edge (test));
  basic_block after = split_edge (single_succ_edge (first));
  tree number = assign (type, memory_at (type, block, low_half));
  gimple_seq_add_stmt (
      &statements, gimple_build_cond (EQ_EXPR, number, build_zero_cst (type), nullptr, nullptr));
  append_to (test, take ());

  if (atomic)
    call ("number", { block });
  else
    {
      number = compute (PLUS_EXPR, type, assign (type, first_run_clock ()), build_one_cst (type));
      gimple_seq_add_stmt (&statements, gimple_build_assign (first_run_clock (), number));
      gimple_seq_add_stmt (&statements,
                           gimple_build_assign (memory_at (type, block, low_half), number));
    }
  append_to (first, take ());

  edge rare = single_succ_edge (test), usual = make_edge (test, after, EDGE_FALSE_VALUE);
  rare->flags = EDGE_TRUE_VALUE;
  rare->probability = profile_probability::very_unlikely ();
  usual->probability = rare->probability.invert ();
  first->count = rare->count ();
}

/* Copies that the optimisers made of one update can share its words.  */
static std::vector<uint64_t>
identity_of (const update &update)
{
  std::vector<uint64_t> identity;
  for (const marker &mark : update.markers)
    identity.insert (
        identity.end (),
        { mark.unit, mark.function, mark.kind, mark.index, uint64_t (mark.op),
          mark.kind >= CP_CONSTANT_VALUE ? uint64_t (TREE_INT_CST_LOW (mark.value)) : 0 });
  return identity;
}

/* Renumbers the words for this runtime's size of site, and returns how many there are.  */
static unsigned
make_room_for_sites (std::vector<update> *updates, unsigned words)
{
  std::map<unsigned, update *> by_word;
  for (update &each : *updates)
    by_word[each.word] = &each;
  for (update *each : by_word | std::views::values)
    {
      const marker &mark = each->first ();
      each->word = words;
      words += is_site (mark)         ? CP_BARE_SITE_WORDS
               : mark.op == MARK_PICK ? pick_span (mark.kind)
                                      : 1;
    }
  return words;
}

/* Such a function, as one that switches tasks, has no register or stack to spare.  */
static void
leave_naked_function (const std::vector<update> &updates)
{
  inform (DECL_SOURCE_LOCATION (cfun->decl),
          "compactprof: the naked function %qD is not counted; "
          "give it the attribute %<no_profile_instrument_function%>",
          cfun->decl);
  for (const update &each : updates)
    {
      gimple_stmt_iterator at = gsi_for_stmt (each.statement);
      gsi_remove (&at, true);
    }
}

unsigned
lower_for_bare_runtime (const std::vector<update> &updates)
{
  if (lookup_attribute ("naked", DECL_ATTRIBUTES (cfun->decl)))
    return leave_naked_function (updates), 0;

  std::vector<update> distinct;
  std::map<std::vector<uint64_t>, size_t> positions;
  for (const update &each : updates)
    if (positions.emplace (identity_of (each), distinct.size ()).second)
      distinct.push_back (each);

  counter_block block (distinct);
  unsigned words = make_room_for_sites (&distinct, block.is_numbered ());
  bare_code code (add_bare_block (block.encoded, words), block.atomic);
  free_dominance_info (CDI_DOMINATORS);
  free_dominance_info (CDI_POST_DOMINATORS);
  std::map<const update *, tree> choices;
  for (const joined_increments &join : join_increments (updates))
    {
      tree choice = create_tmp_reg (build_pointer_type (marker_type ()), "counter");
      code.increment_chosen (choice);
      append_to (join.block, code.take ());
      for (const update *each : join.updates)
        choices[each] = choice;
    }
  for (const update &each : updates)
    {
      unsigned word = distinct[positions[identity_of (each)]].word;
      if (choices.contains (&each))
        code.choose (choices[&each], word);
      else
        code.count (each.first (), word);
      gimple_stmt_iterator at = gsi_for_stmt (each.statement);
      gsi_insert_seq_before (&at, code.take (), GSI_SAME_STMT);
      gsi_remove (&at, true);
    }

  basic_block start = split_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)));
  code.find_block ();
  append_to (start, code.take ());
  if (block.is_numbered ())
    code.number_first_run (single_succ_edge (start));
  mark_virtual_operands_for_renaming (cfun);
  return TODO_update_ssa;
}
