/* The counters of the object file being written for the bare runtime, and their description.  */
#ifndef COMPACTPROF_BARE_OBJECT_H
#define COMPACTPROF_BARE_OBJECT_H

#include "target/assembly.h"

/* Reserves WORDS words for the block that MAP describes, and returns their address.  */
tree add_bare_block (const byte_string &map, unsigned words);

/* Makes the link fail unless the program defines the lock hooks.  */
void require_lock_hooks ();

/* Just before "final": says which profile id the function's address stands for.  */
void emit_bare_target (function *);

/* At the start and the end of the assembly.  */
void begin_bare_object ();
void finish_bare_object ();

#endif
