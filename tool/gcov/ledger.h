/* A ledger is a hidden file in each directory of .gcda files that the tool has written.  It holds
   what those files cannot say about themselves, and it is the directory's lock.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LEDGER_H
#define TOOL_LEDGER_H

#include "model/model.h"
#include "support/path-set.h"

#define LEDGER_NAME ".compactprof"

/* Of one .gcda file, for as long as that exists.  Times are those of conversions.  */
struct ledger_entry
{
  uint64_t created, replaced, written; /* Adding to a file writes it without replacing it.  */
  uint64_t code;                       /* See struct cp_descriptor.  */
  bool has_unkept_runs; /* It holds runs that no profile in a program's own place does.  */
  bool
      is_provisional; /* It holds counts of running programs, which may yet be reset or repaired. */
};

/* The ledgers of any number of directories, each read when it is first needed.  Paths are those of
   gcda_destination.  */
typedef struct ledgers ledgers_t;

struct ledgers *ledgers_new (void);
void ledgers_free (struct ledgers *); /* Unlocks first.  */
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ledgers_t, ledgers_free)

/* All zero if there is none.  */
struct ledger_entry ledgers_find (struct ledgers *, const char *gcda_path);

/* Give up any locks, then take those of the set DIRECTORIES, creating what is missing.  A directory
   that may not be written stays unlocked.  False, with nothing locked, if another process has one
   and WAIT is false.  */
bool ledgers_lock (struct ledgers *, GHashTable *directories, bool wait);

/* Whether the last ledgers_lock included all of DIRECTORIES.  */
bool ledgers_cover (const struct ledgers *, GHashTable *directories);

/* Changes to a locked directory's ledger are saved here.  */
void ledgers_unlock (struct ledgers *);

/* A null ENTRY removes the file's.  */
void ledgers_record (struct ledgers *, const char *gcda_path, const struct ledger_entry *entry);

/* One of DIRECTORIES that is locked, or null.  */
const char *ledgers_choose_hub (struct ledgers *, GHashTable *directories);

/* Note that the files of DIRECTORIES and of HUB belong to one program or one suite of tests.  */
void ledgers_link (struct ledgers *, GHashTable *directories, const char *hub);

/* Add to the set DIRECTORIES all that links lead to, but for those in the set KNOWN.  */
void ledgers_add_linked (struct ledgers *, GHashTable *directories, GHashTable *known);

/* Announce that a command is writing to a locked DIRECTORY, until the descriptor is closed. Returns
   -1 if that cannot be done.  */
int ledger_attend (const char *directory);

/* Whether a command has done so.  Ask before attending.  */
bool ledger_is_attended (const char *directory);

#endif
