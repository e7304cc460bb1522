/* The updates that are too long to be inline.  Each comes plain, under the program's lock and, if
   the target allows, atomic.  SPDX-License-Identifier: MIT-0  */
#include "symbols.h"

__attribute__ ((used)) uint32_t cp_first_run_clock;

#define CP_INLINE static inline __attribute__ ((always_inline)) CP_UNCOUNTED
#define CP_DEFINE_UPDATE(name, parameters)                                                         \
  CP_UNCOUNTED void cp_##name parameters CP_CALLED_AS (#name);                                     \
  void cp_##name parameters

#ifdef __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8
#define CP_ATOMICALLY(atomic, operation, otherwise) ((atomic) ? (operation) : (otherwise))
#else
#define CP_ATOMICALLY(atomic, operation, otherwise) ((void)(atomic), (otherwise))
#endif

CP_INLINE uint64_t
cp_load (int atomic, const uint64_t *word)
{
  return CP_ATOMICALLY (atomic, __atomic_load_n (word, __ATOMIC_RELAXED), *word);
}

CP_INLINE void
cp_add (int atomic, uint64_t *word, uint64_t amount)
{
  (void)CP_ATOMICALLY (atomic, __atomic_fetch_add (word, amount, __ATOMIC_RELAXED),
                       *word += amount);
}

/* Returns whether *WORD was still OLD.  */
CP_INLINE int
cp_replace (int atomic, uint64_t *word, uint64_t old, uint64_t value)
{
  (void)old;
  return CP_ATOMICALLY (atomic, __sync_bool_compare_and_swap (word, old, value),
                        (*word = value, 1));
}

/* When the site is full, a new value wears down the rarest one and in the end takes its place.  So
   the total is exact, and a frequent value stays.  */
CP_INLINE void
cp_count_in_site (int atomic, struct cp_bare_site *site, uint64_t value, uint64_t amount)
{
  uint64_t code = (value << 1 ^ -(value >> 63)) + 1, least = UINT64_MAX;
  struct cp_bare_pair *rarest = site->pairs;
  cp_add (atomic, &site->total, amount);
  if (!code || !amount)
    return;
  for (struct cp_bare_pair *pair = site->pairs; pair < site->pairs + CP_BARE_SITE_VALUES; pair++)
    {
      if (!cp_load (atomic, &pair->code))
        cp_replace (atomic, &pair->code, 0, code);
      if (cp_load (atomic, &pair->code) == code)
        {
          cp_add (atomic, &pair->count, amount);
          return;
        }
      uint64_t count = cp_load (atomic, &pair->count);
      if (count < least)
        least = count, rarest = pair;
    }
  if (least > amount)
    cp_replace (atomic, &rarest->count, least, least - amount);
  else if (cp_replace (atomic, &rarest->count, least, amount))
    cp_replace (atomic, &rarest->code, cp_load (atomic, &rarest->code), code);
}

CP_DEFINE_UPDATE (value, (struct cp_bare_site * site, uint64_t value, uint64_t amount))
{
  cp_count_in_site (0, site, value, amount);
}

#define CP_LOCKED(statement)                                                                       \
  unsigned long state = cp_lock ();                                                                \
  statement;                                                                                       \
  cp_unlock (state)

CP_DEFINE_UPDATE (value_locked, (struct cp_bare_site * site, uint64_t value, uint64_t amount))
{
  CP_LOCKED (cp_value (site, value, amount));
}

CP_DEFINE_UPDATE (increment_locked, (uint64_t *word)) { CP_LOCKED (++*word); }

CP_DEFINE_UPDATE (add_locked, (uint64_t *word, uint64_t amount)) { CP_LOCKED (*word += amount); }

CP_DEFINE_UPDATE (or_locked, (uint64_t *word, uint64_t bits)) { CP_LOCKED (*word |= bits); }

CP_DEFINE_UPDATE (number_locked, (uint64_t *word))
{
  CP_LOCKED (*word = *word ? *word : ++cp_first_run_clock);
}

#ifdef __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8
CP_DEFINE_UPDATE (value_atomic, (struct cp_bare_site * site, uint64_t value, uint64_t amount))
{
  cp_count_in_site (1, site, value, amount);
}

CP_DEFINE_UPDATE (number_atomic, (uint64_t *word))
{
  cp_replace (1, word, 0, __atomic_add_fetch (&cp_first_run_clock, 1, __ATOMIC_RELAXED));
}
#endif
