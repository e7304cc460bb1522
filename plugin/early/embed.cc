/* Put the prebuilt runtime into each object as one COMDAT group, so that the linker keeps a copy
   per module and needs no flag.  It goes in as bytes and relocations, which assemble quickly.  */
#include "embed.h"
#include "target/assembly.h"
#include "target/command-line.h"
#include "abi/linkage.h"
#include "sequences.h"

/* Defines runtime_text, runtime_constants, runtime_bss_size and runtime_bss_alignment.  */
#include "runtime-image.h"

/* Another release's plugin cannot finish this one's -flto objects.  */
#define PLUGIN_LABEL ".Lcp_plugin" CP_EXPANDED_STRING (CP_ABI_VERSION)

static bool requested, has_blocks, has_main;

std::string
runtime_request ()
{
  requested = true;
  return "\t.set .Lcp_requested, 1\n"
         "\t.ifndef " PLUGIN_LABEL "\n"
         "\t.set " PLUGIN_LABEL ", 1\n"
         "\t.error \"compactprof: this -flto link needs the -fplugin option that compiled its "
         "objects.  Put it in CFLAGS and CXXFLAGS (CMake, Meson), or in CC='gcc -fplugin=...' or "
         "a specs file (libtool)\"\n"
         "\t.endif\n";
}

void
announce_plugin ()
{
  if (!asm_out_file)
    return;
  fputs ("\t.set " PLUGIN_LABEL ", 1\n", asm_out_file);
  /* gold and lld keep sections in the order they meet them, and code must reach the slots.  */
  if (allows_large_data ())
    for (const char *name : { CP_SLOTS_SECTION, CP_ROOM_SECTION })
      fputs (within_section (name, "\"awR\",%nobits", "").c_str (), asm_out_file);
}

static std::string
in_group (const std::string &name, const char *flags, const char *type, const std::string &text)
{
  return within_section (
      name, std::string ("\"G") + flags + "\",%" + type + "," CP_PREFIX "group,comdat", text);
}

void
require_runtime ()
{
  /* The runtime's page-aligned part of the slots comes first, so that few slots fit on its page. */
  if (!has_blocks)
    fputs (in_group (CP_SLOTS_SECTION, "awR", "nobits", "").c_str (), asm_out_file);
  has_blocks = true;
  has_main
      |= TREE_PUBLIC (cfun->decl) && DECL_NAME (cfun->decl) && MAIN_NAME_P (DECL_NAME (cfun->decl));
}

static std::string
hidden_label (const std::string &name, const char *type)
{
  return "\t.globl " + name + "\n\t.hidden " + name + "\n\t.type " + name + ", %" + type + "\n"
         + name + ":\n";
}

/* Unique, so that objcopy leaves it global; and in a relocation, so that strip keeps it.  */
static std::string
hidden_variable (const std::string &name)
{
  return hidden_label (name, "gnu_unique_object") + "\t.reloc .Lcp_text, BFD_RELOC_NONE, " + name
         + "\n";
}

/* Each release has a group of its own, so the linker finds these twice.  Its message has their
   names, and mostly their section's.  The second is one that release 0.1.0 defines.  */
static std::string
release_guard ()
{
  const std::string cause = "objects_of_two_releases_are_mixed_so_rebuild_them_all";
  return in_group (".rodata.compactprof_" + cause, "a", "progbits",
                   hidden_label ("__compactprof_" + cause, "object")
                       + hidden_label ("__compactprof1_start", "object") + zeros (1));
}

/* A local symbol, for a debugger to call.  It is mangled, since the runtime refers to libgcov's. */
static std::string
debugger_alias (const std::string &name)
{
  return "\t.set _ZL" + std::to_string (name.size () + 2) + "__" + name + "v, __compactprof." + name
         + "\n";
}

static std::string
runtime_assembly ()
{
  auto pointer = [] (const char *name)
    { return std::string ("\t.p2align 3\n\t.quad " CP_PREFIX) + name + "\n"; };
  return in_group (".tdata." CP_PREFIX, "awT", "progbits",
                   "\t.p2align 3\n" + hidden_variable (CP_PREFIX "word")
                       + "\t.quad " CP_EXPANDED_STRING (CP_NO_SHARD) "\n")
         + in_group (".bss." CP_PREFIX, "aw", "nobits",
                     "\t.balign " + std::to_string (runtime_bss_alignment) + "\n.Lcp_bss:\n"
                         + zeros (runtime_bss_size))
         /* Both sections exist even if no function has a counter.  */
         + in_group (CP_SLOTS_SECTION, "awR", "nobits",
                     "\t.balign " CP_EXPANDED_STRING (CP_PAGE_SIZE_MAX) "\n"
                         + hidden_variable (CP_PREFIX "counting") + zeros (CP_COUNTING_SIZE))
         + in_group (CP_ROOM_SECTION, "awR", "nobits", zeros (CP_ROOM_SURPLUS (CP_PAGE_SIZE_MAX)))
         + in_group (".rodata." CP_PREFIX, "a", "progbits", runtime_constants)
         + in_group (".text." CP_PREFIX, "ax", "progbits",
                     runtime_text + debugger_alias ("gcov_dump") + debugger_alias ("gcov_reset"))
         + release_guard ()
         /* LLVM's strip dissolves a group whose name is not a global symbol.  */
         + in_group (CP_COPIES_SECTION, "aR", "progbits",
                     hidden_variable (CP_PREFIX "group") + zeros (1))
         /* Priority 100 is libgcov's: before and after all of the program's own.  */
         + in_group (".init_array.00100", "aw", "init_array", pointer ("start"))
         + in_group (".fini_array.00100", "aw", "fini_array", pointer ("finish"))
         + in_group (".fini_array", "aw", "fini_array", pointer ("before_finish"))
         /* Modules find each other through this, whatever a version script hides.  */
         + in_group (".note.compactprof", "a", "note",
                     "\t.p2align 2\n\t.long 16, 8, 1\n\t.asciz \"" CP_PREFIX
                     "\"\n\t.long " CP_PREFIX "self - .\n\t.long " CP_PREFIX "start_module - .\n");
}

void
embed_runtime ()
{
  bool writes_code = asm_out_file && !flag_wpa && (!flag_generate_lto || flag_fat_lto_objects);
  if (!writes_code || seen_error () || !(requested || has_blocks || in_lto_p))
    return;

  /* A partition of an -flto link may hold a unit's table entries and none of its code.  */
  std::string text = has_blocks ? "\t.if 1\n" : "\t.ifdef .Lcp_requested\n";
  text += "\t.set .Lcp_partition, " + std::to_string (in_lto_p) + "\n" + runtime_assembly ();
  if (has_main)
    text += within_section (
        ".tdata.compactprof", "\"awTR\",%progbits",
        "\t.p2align 3\n\t.quad " CP_EXPANDED_STRING (
            CP_WORDS_TO_LEND) "\n"
                              "\t.fill " CP_EXPANDED_STRING (CP_LENT_WORDS) ", 8, 1\n");
  /* Or gold would look for a test of the stack in each of the runtime's functions.  */
  if (flag_split_stack)
    text += within_section (".note.GNU-no-split-stack", "\"\",%progbits", "");
  fputs ((text + "\t.endif\n").c_str (), asm_out_file);
}
