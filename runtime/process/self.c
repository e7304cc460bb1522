/* SPDX-License-Identifier: MIT-0  */
#include "self.h"
#include "abi/sections.h"
#include "base/atomic.h"
#include "counting/arena.h"
#include "machine.h"
#include "os/file.h"
#include "os/host.h"

#define CP_SECTION(name, section)                                                                  \
  CP_KEEP_FROM_LOADER ("__start_" section);                                                        \
  CP_KEEP_FROM_LOADER ("__stop_" section);                                                         \
  extern unsigned char cp_##name##_start[] __asm__ ("__start_" section) CP_OPTIONAL_HIDDEN;        \
  extern unsigned char cp_##name##_stop[] __asm__ ("__stop_" section) CP_OPTIONAL_HIDDEN
#define CP_SECTION_SIZE(name) ((uintptr_t)cp_##name##_stop - (uintptr_t)cp_##name##_start)
#define CP_SECTION_BYTES(name) ((struct cp_bytes){ cp_##name##_start, CP_SECTION_SIZE (name) })

CP_SECTION (units, CP_UNITS_SECTION);
CP_SECTION (names, CP_NAMES_SECTION);
CP_SECTION (index, CP_INDEX_SECTION);
CP_SECTION (patterns, CP_PATTERNS_SECTION);
CP_SECTION (maps, CP_MAPS_SECTION);
CP_SECTION (slots, CP_SLOTS_SECTION);
CP_SECTION (room, CP_ROOM_SECTION);
CP_SECTION (copies, CP_COPIES_SECTION);

extern struct cp_counting cp_own_counting __asm__ (CP_PREFIX "counting")
    __attribute__ ((visibility ("hidden")));

struct cp_instance cp_self;

extern struct cp_shard *cp_own_hints[CP_HINTS] CP_EXPORT ("hints");
struct cp_shard *cp_own_hints[CP_HINTS] CP_LARGE;

#define CP_DETOURS_SIZE (CP_HAS_DETOURS * 2 * CP_DETOUR_WINDOW + sizeof (struct cp_detour))
extern unsigned char cp_own_detours[CP_DETOURS_SIZE] CP_EXPORT ("detours");
unsigned char cp_own_detours[CP_DETOURS_SIZE] CP_LARGE;

static int64_t own_first_run_clock;

static uint64_t
own_module_id (void)
{
  uint64_t id = 0;
  for (size_t at = 0; at + 8 <= CP_SECTION_SIZE (index); at += 8)
    id += cp_load64 (cp_index_start + at);
  return id ? id : 1;
}

/* Two would fight over the same slots.  No symbol is left by which the linker could refuse.  */
static void
insist_on_one_copy (void)
{
  static const char message[]
      = "compactprof: this binary has two copies of the runtime, as after llvm-objcopy has made an "
        "object's symbols local; use GNU objcopy for that\n";
  if (CP_SECTION_SIZE (copies) <= 1)
    return;
  cp_write (2, message, sizeof message - 1);
  cp_exit_now (1);
}

struct cp_instance *
cp_own_instance (void)
{
  /* Threads that race here all write the same.  */
  if (__builtin_expect (!CP_LOAD (cp_self.counting), 0))
    {
      insist_on_one_copy ();
      cp_self.slots = (uint64_t *)cp_slots_start;
      cp_self.slot_count = CP_SECTION_SIZE (slots) / 8;
      cp_self.slots_adjoin_room = (uintptr_t)cp_room_start - (uintptr_t)cp_slots_stop < 8;
      cp_self.maps = CP_SECTION_BYTES (maps);
      cp_self.units = CP_SECTION_BYTES (units);
      cp_self.names = CP_SECTION_BYTES (names);
      cp_self.patterns = CP_SECTION_BYTES (patterns);
      cp_self.module_id = own_module_id ();
      cp_self.first_run_clock = &own_first_run_clock;
      cp_self.detours = cp_own_detours;
      cp_self.hints = cp_own_hints;
      cp_divide_room (&cp_self, cp_room_start, CP_SECTION_SIZE (room));
      CP_STORE (cp_self.counting, &cp_own_counting);
    }
  return &cp_self;
}
