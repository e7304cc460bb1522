/* Calls the store as the runtime does.  store-driver PATH WORD... takes the words in turn:
     run, open, final  add a run with sequence 7, or a receipt for the side file, to the records
     live=N, only=N    set the live id, or the only profile to write to
     bulk              add enough to make a fold due
     confined          set that, and let the kernel kill us for a call that libgcov does not make
     store             print the result: error, profile id, whether it folded, path
     sequence          print the stored sequence of the runs
     summary           print the profile's runs, receipts and missing side files  */
#include "format/profile-read.h"
#include "format/profile-write.h"
#include "store/store.h"
#include <asm/unistd.h>
#include <inttypes.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#define ALLOW(name)                                                                                \
  BPF_JUMP (BPF_JMP | BPF_JEQ, __NR_##name, 0, 1), BPF_STMT (BPF_RET, SECCOMP_RET_ALLOW)

static unsigned char memory[64 << 20] __attribute__ ((aligned (8)));
static struct cp_pool pool;

void *
cp_map_memory (size_t size)
{
  static size_t used;
  used += (size + 7) & -8;
  return used <= sizeof memory ? memory + used - ((size + 7) & -8) : NULL;
}

void
cp_unmap_memory (void *start, size_t size)
{
}

static void
confine (void)
{
  struct sock_filter rules[] = { BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0),
                                 ALLOW (openat),
                                 ALLOW (fcntl),
                                 ALLOW (lseek),
                                 ALLOW (read),
                                 ALLOW (write),
                                 ALLOW (close),
                                 ALLOW (exit_group),
#ifdef __NR_mkdir
                                 ALLOW (mkdir),
#else
                                 ALLOW (mkdirat),
#endif
                                 BPF_STMT (BPF_RET, SECCOMP_RET_KILL_PROCESS) };
  struct sock_fprog filter = { sizeof rules / sizeof *rules, rules };
  if (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
      || prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
    exit (2);
}

static void
print_summary (const char *path)
{
  static unsigned char bytes[16 << 20];
  FILE *file = fopen (path, "r");
  struct cp_profile profile = { .pool = &pool };
  if (!file)
    exit (1);
  cp_profile_read (&profile, (struct cp_bytes){ bytes, fread (bytes, 1, sizeof bytes, file) },
                   NULL);
  fclose (file);
  uint64_t runs = 0;
  CP_FOR_EACH (struct cp_group, group, &profile.groups)
    runs += group->run.runs;
  printf ("%" PRIu64 " runs, %zu receipts, %" PRIu64 " missing%s\n", runs, profile.receipts.count,
          profile.loss.missing, profile.loss.bytes ? ", damaged" : "");
}

int
main (int argc, char **argv)
{
  static char output[BUFSIZ];
  setvbuf (stdout, output, _IOFBF, sizeof output);
  struct cp_store_request request = { .path = argv[1] };
  struct cp_writer records = { .pool = &pool };
  struct cp_run run = { .runs = 1, .part = 1, .sequence = 7 };
  for (char **word = argv + 2; word < argv + argc; word++)
    if (!strcmp (*word, "run"))
      cp_write_run_record (&records, &run, NULL);
    else if (!strcmp (*word, "open") || !strcmp (*word, "final"))
      cp_write_receipt_record (&records, run.live_id, CP_WHOLE_FILE,
                               **word == 'o' ? CP_OPEN_SEQUENCE : CP_FINAL_SEQUENCE);
    else if (!strcmp (*word, "bulk"))
      while (records.size <= 1 << 20)
        cp_write_receipt_record (&records, 0, 0, 0);
    else if (!strcmp (*word, "confined"))
      confine (), request.confined = true;
    else if (!strcmp (*word, "store"))
      {
        request.records = cp_written (&records);
        struct cp_store_result result = cp_store (&pool, &request);
        printf ("%d %" PRIu64 " %d %s\n", result.error, result.profile_id, result.folded,
                result.path);
        records.size = 0;
      }
    else if (!strcmp (*word, "sequence"))
      printf ("%" PRIu64 "\n", cp_stored_sequence (&pool, request.path, run.live_id, run.part));
    else if (!strcmp (*word, "summary"))
      print_summary (request.path);
    else if (!sscanf (*word, "live=%" SCNu64, &run.live_id)
             && !sscanf (*word, "only=%" SCNu64, &request.only_profile))
      return 2;
  return 0;
}
