/* libgcov tests for a pending indirect call at the entry of every function.  We instead put the
   function's profile id in front of its code, where the runtime reads it the first time a call site
   meets that address.  Runs just before "final".
     .long ID, CP_ID_MAGIC
     .p2align 4, 0xcc
   parse:  */
#include "call-target.h"
#include "early/identity.h"
#include "sequences.h"

void
emit_profile_id (function *fn)
{
  uint32_t id = profile_id (fn->decl);
  if (!id || cgraph_node::get (fn->decl)->local)
    return;

  /* GCC is about to choose the same section and alignment.  Its own padding must come to nothing,
     since the runtime can step back over only the simplest kind.  */
  first_function_block_is_cold
      = crtl->has_bb_partition
            ? BB_PARTITION (ENTRY_BLOCK_PTR_FOR_FN (fn)->next_bb) == BB_COLD_PARTITION
            : false;
  in_cold_section_p = first_function_block_is_cold;
  switch_to_section (function_section (fn->decl), fn->decl);
  int minimum = floor_log2 (FUNCTION_BOUNDARY / BITS_PER_UNIT);
  fprintf (asm_out_file, "\t.p2align %d\n\t.long %u, %#x\n\t.p2align %d" CP_ID_PADDING "\n",
           minimum, id, CP_ID_MAGIC, MAX (minimum, function_alignment_log (fn)));
}
