#!/bin/bash
# Usage: summarize.sh FILE.sum...
# Print the failures in DejaGnu summaries, then the totals.  Succeed if all of them passed.
set -u

for summary; do
  # A runtest that died leaves a summary that looks clean.
  log=${summary%.sum}.log
  grep -qs '^runtest completed' "$log" || echo "ERROR: runtest did not finish"
  grep -hsE '^(PASS|FAIL|XPASS|ERROR|UNRESOLVED|UNSUPPORTED|UNTESTED):' "$summary"
  echo "LOG $log"
done | awk '
  /^PASS:/ { passed++; next }
  /^(UNSUPPORTED|UNTESTED):/ { skipped++; next }
  /^LOG / { if (failed > reported) print "  see " substr($0, 5); reported = failed; next }
  { failed++; print }
  END {
    if (skipped) print skipped " unsupported"
    printf "%d passed, %d failed\n", passed, failed
    exit failed > 0 || passed == 0
  }'
