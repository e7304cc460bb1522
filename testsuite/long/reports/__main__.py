"""Check reports on real programs, and the HTML report in a browser."""

import sys

from workloads.checks import run_checks

from . import browser, edits, totals

CHECKS = {
    "browser:keyboard": browser.keyboard,
    "browser:text": browser.odd_text,
    "browser:hot": browser.hot_code,
    "binutils:totals": totals.binutils,
    "git:totals": totals.git,
    "googletest:totals": totals.googletest,
    "cmark:edits": edits.upstream_edits,
    "cmark:mutations": edits.mutations,
}

sys.exit(run_checks(CHECKS, ["*"], "make check-reports REPORTS=", __doc__))
