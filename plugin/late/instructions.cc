#include "instructions.h"
#include "sequences.h"
#include "slow-paths.h"

/* Without optimisation GCC would neither fold a test of the flags nor move a block.  */
static bool
branches_in_gimple ()
{
  return optimize && !optimize_debug;
}

bool
seldom_runs (basic_block block, profile_count count)
{
  return optimize
         && (optimize_bb_for_size_p (block)
             || count < ENTRY_BLOCK_PTR_FOR_FN (cfun)->count.apply_scale (1, 10));
}

bool
is_in_loop (basic_block block)
{
  return current_loops && bb_loop_depth (block);
}

static bool
finds_word_by_offset (const counter_block &block)
{
  return !block.atomic && !surely_in_executable ();
}

block_code::block_code (const counter_block &block)
    : is_naked (lookup_attribute ("naked", DECL_ATTRIBUTES (cfun->decl))), block (block),
      pointer (create_tmp_reg (marker_type (), "counters"))
{
}

sequence
block_code::start (bool on_entry) const
{
  sequence code;
  code.names = { { "lock", block.atomic ? CP_LOCK : "" },
                 { "slot", block.slot () + (on_entry ? "+8" : "") },
                 { "map", block.map () + (on_entry ? "+1" : "") },
                 { "offset_source", CP_OFFSET_SOURCE (may_be_in_library ()) },
                 { "find", block.atomic              ? CP_FIND_IN_SHARED
                           : surely_in_executable () ? CP_FIND_IN_EXECUTABLE
                           : may_be_in_library ()    ? CP_FIND_WITH_PIC
                                                     : CP_FIND_WITHOUT_PIC } };
  return code;
}

static const char whole_lookup[] = "<find>\n\t" CP_JUMP_IF_FOUND " 7f\n\t" CP_FIND_SLOWLY "\n7:";

/* A lookup by a call.  Null if the target has no such form.  */
gimple *
block_code::short_lookup (const char *constraint)
{
#ifdef CP_FIND_ROUTINE
  sequence code = start (false);
  if (finds_word_by_offset (block))
    code.names["find"] = CP_FIND_BY_OFFSET_ALONE;
  code.output ("block", constraint ? constraint : CP_ROUTINE_CONSTRAINT, pointer);
  code.names["purpose"] = "find";
  code.define_routine (CP_FIND_ROUTINE, { "block" });
  return code.build (CP_CALL_ROUTINE);
#else
  (void)constraint;
  return nullptr;
#endif
}

gimple *
block_code::lookup (bool on_entry, lookup_form form)
{
  if (gimple *call = form == LOOKUP_BY_CALL ? short_lookup (nullptr) : nullptr)
    return call;
  sequence code = start (on_entry);
  code.output ("block", "=r", pointer);
  code.scratch_registers (CP_FIND_SCRATCH_REGISTERS (finds_word_by_offset (block)));
  if (!branches_in_gimple ())
    {
      code.calls_stub ();
      if (!CP_JUMPS_FAR || is_naked)
        return code.build (whole_lookup);
      gasm *test = code.build ("<find>");
      add_slow_path (test, code.whole_text (CP_FIND_SLOWLY));
      return test;
    }
  tree failed = code.flag (CP_NOT_FOUND);
  gimple *cold = form == LOOKUP_FAILS_TO_CALL ? short_lookup ("=r") : nullptr;
  if (!cold)
    {
      sequence slowly = start (on_entry);
      slowly.output ("block", "=r", pointer);
      slowly.calls_stub ();
      cold = slowly.build (CP_FIND_SLOWLY);
    }
  gimple *test = code.build ("<find>");
  branches.push_back ({ test, failed, cold, nullptr });
#ifdef CP_DETOUR
  if (may_be_in_library () && !block.atomic)
    {
      sequence detour = start (on_entry);
      detour.output ("block", "=r", pointer);
      detour.scratch_registers (1);
      tree missed = detour.flag (CP_MISSED);
      detour.input ("sum", "0", pointer);
      branches.back ().cold = detour.build (CP_DETOUR);
      branches.push_back ({ branches.back ().cold, missed, cold, nullptr });
    }
#endif
  return test;
}

static int
offset_of (const update &update)
{
  return update.word * 8 - CP_BLOCK_BIAS;
}

/* Adds the inputs that every update has.  */
void
block_code::add_place (sequence *code, const update &update, tree place) const
{
  tree amount = update.first ().amount;
  code->names["offset"] = std::to_string (offset_of (update));
  code->input (CP_NEEDS_ADDRESS_IN_REGISTER ? "address" : "block", "r", place);
  bool immediate = tree_fits_shwi_p (amount) && IN_RANGE (tree_to_shwi (amount), 0, INT32_MAX);
  code->input ("amount", immediate ? CP_AMOUNT_CONSTRAINT : "r", amount);
  if (!immediate || strcmp (CP_AMOUNT_CONSTRAINT, "r") == 0)
    return;
  /* So that GCC cannot make it a register, on which a routine's name would depend.  */
  code->names["amount"] = "$" + std::to_string (tree_to_shwi (amount));
  code->names["amount_name"] = "";
}

static const char *
stub_for (const update &update)
{
  return update.first ().op == MARK_TOP ? "value" : "target";
}

/* Counts a value by a call.  Null if there is no such form for this site.  */
gimple *
block_code::short_value (const update &update, tree place)
{
#ifdef CP_COUNT_ONCE
  if (!block.atomic && integer_onep (update.first ().amount))
    {
      sequence code = start (false);
      code.scratch_registers (1);
      code.input ("value", "r", update.first ().value);
      code.input ("block", "r", place);
      code.names["offset"] = std::to_string (offset_of (update));
      code.names["purpose"] = code.names["stub"] = stub_for (update);
      code.define_routine (CP_ONCE_ROUTINE, { "first", "value" });
      return code.build (CP_COUNT_ONCE);
    }
#endif
  (void)update, (void)place;
  return nullptr;
}

static void
add_miss (sequence *code, const update &update)
{
  code->names["stub"] = stub_for (update);
#ifdef CP_MISS_ROUTINE
  code->names["purpose"] = "miss" + std::to_string (update.word);
  code->define_routine (CP_MISS_ROUTINE, { "block", "value", "amount" });
#else
  code->calls_stub ();
#endif
}

static const char whole_probe[]
    = CP_PROBE "\n\t" CP_JUMP_IF_HIT " 6f\n\t" CP_MISS "\n\t" CP_JUMP " 7f\n6:\t" CP_HIT "\n7:";

gimple *
block_code::count_value (const update &update, tree place)
{
  gimple *call = short_value (update, place);
  basic_block home = gimple_bb (update.statement);
  if (call && (!branches_in_gimple () || (seldom_runs (home, home->count) && !is_in_loop (home))))
    return call;
  tree entry = make_ssa_name (marker_type ()), value = update.first ().value;
  sequence probe = start (false);
  probe.output ("entry", "=&r", entry);
  probe.scratch_registers (CP_PROBE_SCRATCH_REGISTERS);
  tree failed = branches_in_gimple () ? probe.flag (CP_MISSED) : NULL_TREE;
  probe.input ("value", "r", value);
  add_place (&probe, update, place);
  if (!failed)
    {
      add_miss (&probe, update);
      return probe.build (whole_probe);
    }

  sequence hit = start (false), miss = start (false);
  hit.scratch_registers (CP_ADD_SCRATCH_REGISTERS);
  hit.input ("entry", "r", entry);
  add_place (&hit, update, place);
  if (!call)
    {
      miss.input ("value", "r", value);
      add_place (&miss, update, place);
      add_miss (&miss, update);
      call = miss.build (CP_MISS);
    }
  branches.push_back ({ probe.build (CP_PROBE), failed, call, hit.build (CP_HIT) });
  return branches.back ().test;
}

static const char *
update_sequence (const marker &mark)
{
#ifdef CP_OR_IF_NEW
  if (mark.atomic && TREE_CODE (mark.amount) != INTEGER_CST)
    return mark.op == MARK_OR ? CP_OR_IF_NEW : CP_ADD_UNLESS_ZERO;
#endif
  return mark.op == MARK_OR           ? CP_OR_SEQUENCE
         : integer_onep (mark.amount) ? CP_INCREMENT_SEQUENCE
                                      : CP_ADD_SEQUENCE;
}

static tree
compute (gimple_seq *statements, tree_code code, tree a, tree b)
{
  tree result = make_ssa_name (marker_type ());
  gimple_seq_add_stmt (statements, gimple_build_assign (result, code, a, b));
  return result;
}

gimple *
block_code::count_naked (const update &update)
{
  sequence code = start (block.is_numbered () && !has_entered);
  has_entered = true;
#ifdef CP_NAKED_REGISTER
  code.names["block"] = "%%" CP_NAKED_REGISTER;
  code.names["block_name"] = CP_NAKED_REGISTER;
  code.names["first"] = "%%" CP_NAKED_SCRATCH;
  code.names["offset"] = std::to_string (offset_of (update));
  code.input ("amount", CP_AMOUNT_CONSTRAINT, update.first ().amount);
  return code.build (std::string (CP_NAKED_START) + whole_lookup + "\n\t"
                     + (update_sequence (update.first ())) + CP_NAKED_END);
#else
  (void)update;
  gcc_unreachable ();
#endif
}

gimple_seq
block_code::count (const update &update)
{
  const marker &mark = update.first ();
  gimple_seq statements = nullptr;
  bool is_site = mark.op == MARK_TOP || mark.op == MARK_CALL;
  if (is_naked && mark.op != MARK_PICK && !is_site)
    {
      gimple_seq_add_stmt (&statements, count_naked (update));
      return statements;
    }
  if (is_naked)
    gimple_seq_add_stmt (&statements, lookup (false, LOOKUP_INLINE));

  tree place = pointer;
  if (mark.op == MARK_PICK)
    place = compute (&statements, PLUS_EXPR, place,
                     compute (&statements, MULT_EXPR, mark.value, marker_constant (8)));
  if (CP_NEEDS_ADDRESS_IN_REGISTER)
    place = compute (&statements, PLUS_EXPR, place, marker_constant (offset_of (update)));
  if (is_site)
    gimple_seq_add_stmt (&statements, count_value (update, place));
  else
    {
      sequence code = start (false);
      code.scratch_registers (MAX (CP_ADD_SCRATCH_REGISTERS, mark.atomic && mark.op == MARK_OR));
      add_place (&code, update, place);
      gimple_seq_add_stmt (&statements, code.build (update_sequence (mark)));
    }
  return statements;
}

static void
append_to_block (basic_block block, gimple *statement)
{
  gimple_stmt_iterator end = gsi_last_bb (block);
  gsi_insert_after (&end, statement, GSI_NEW_STMT);
}

void
block_code::add_cold_paths ()
{
  free_dominance_info (CDI_DOMINATORS);
  free_dominance_info (CDI_POST_DOMINATORS);
  for (const branch &each : branches)
    {
      basic_block before = gimple_bb (each.test);
      edge usual = split_block (before, each.test);
      basic_block after = usual->dest;
      if (each.warm)
        {
          append_to_block (split_edge (usual), each.warm);
          usual = single_succ_edge (before);
        }
      append_to_block (before, gimple_build_cond (NE_EXPR, each.failed,
                                                  build_zero_cst (TREE_TYPE (each.failed)),
                                                  NULL_TREE, NULL_TREE));
      basic_block cold = create_empty_bb (EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb);
      if (current_loops)
        add_bb_to_loop (cold, before->loop_father);
      append_to_block (cold, each.cold);
      make_single_succ_edge (cold, after, EDGE_FALLTHRU);
      edge rare = make_edge (before, cold, EDGE_TRUE_VALUE);
      rare->probability = profile_probability::very_unlikely ();
      cold->count = rare->count ();
      usual->flags = (usual->flags & ~EDGE_FALLTHRU) | EDGE_FALSE_VALUE;
      usual->probability = rare->probability.invert ();
      if (each.warm)
        usual->dest->count = usual->count ();
    }
}
