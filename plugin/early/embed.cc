/* Put the prebuilt runtime into each object as one COMDAT group, so that the linker keeps a copy
   per module and needs no flag.  It goes in as bytes and relocations, which assemble quickly.  */
#include "embed.h"
#include "target/assembly.h"
#include "passes.h"
#include "sequences.h"

/* Defines runtime_text, runtime_bss_size and runtime_bss_alignment.  */
#include "runtime-image.h"

static bool requested;
static unsigned largest_block;

std::string
runtime_request ()
{
  requested = true;
  return "\t.set .Lcp_requested, 1\n"
         "\t.ifndef .Lcp_plugin\n"
         "\t.set .Lcp_plugin, 1\n"
         "\t.error \"compactprof: this -flto link needs the -fplugin option that compiled its "
         "objects.  Put it in CFLAGS and CXXFLAGS (CMake, Meson), or in CC='gcc -fplugin=...' or "
         "a specs file (libtool)\"\n"
         "\t.endif\n";
}

void
require_runtime (unsigned block_size)
{
  largest_block = MAX (largest_block, block_size);
}

void
announce_plugin ()
{
  if (asm_out_file)
    fputs ("\t.set .Lcp_plugin, 1\n", asm_out_file);
}

static std::string
in_group (const std::string &name, const char *flags, const char *type, const std::string &text)
{
  return within_section (
      name, std::string ("\"G") + flags + "\",%" + type + "," CP_PREFIX "group,comdat", text);
}

static std::string
runtime_assembly ()
{
  auto pointer = [] (const char *name) {
    return std::string ("\t.p2align 3\n\t.quad " CP_PREFIX) + name + "\n";
  };
  return in_group (".tbss." CP_PREFIX, "awT", "nobits",
                   "\t.p2align 3\n\t.type " CP_PREFIX "shard, %object\n" CP_PREFIX
                   "shard:\n\t.zero 8\n")
         + in_group (".bss." CP_PREFIX, "aw", "nobits",
                     "\t.balign " + std::to_string (runtime_bss_alignment) + "\n.Lcp_bss:\n\t.zero "
                         + std::to_string (runtime_bss_size) + "\n")
         + in_group (".text." CP_PREFIX, "ax", "progbits",
                     std::string (runtime_text) + "\t.p2align 2\n" + CP_SEQUENCE_START
                         + CP_TLS_FUNCTIONS + CP_SEQUENCE_END + "\n")
         /* Priority 100 is libgcov's: before and after all of the program's own.  */
         + in_group (".init_array.00100", "aw", "init_array", pointer ("start"))
         + in_group (".fini_array.00100", "aw", "fini_array", pointer ("finish"))
         + in_group (".fini_array", "aw", "fini_array", pointer ("before_finish"))
         /* Modules find each other through this, whatever a version script hides.  */
         + in_group (".note.compactprof", "a", "note",
                     "\t.p2align 2\n\t.long 16, 4, 1\n\t.asciz \"" CP_PREFIX
                     "\"\n\t.long " CP_PREFIX "registry - .\n");
}

void
embed_runtime ()
{
  bool writes_code = asm_out_file && !flag_wpa && (!flag_generate_lto || flag_fat_lto_objects);
  if (!writes_code || seen_error () || !(requested || largest_block || in_lto_p))
    return;

  /* A partition of an -flto link may hold a unit's table entries and none of its code.  */
  fputs (largest_block ? "\t.if 1\n" : "\t.ifdef .Lcp_requested\n", asm_out_file);
  fputs (runtime_assembly ().c_str (), asm_out_file);
  /* Where counts go when memory has run out.  The linker keeps the largest.  */
  fprintf (asm_out_file,
           "\t.hidden " CP_PREFIX "scratch\n\t.comm " CP_PREFIX "scratch, %u, 8\n\t.endif\n",
           MAX (largest_block, 8));
}
