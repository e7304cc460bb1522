"""On real programs, clean counts need no repair, and changed ones are accepted by -fprofile-use.

The arguments name subjects of `make check-real`.
"""

import re
import sys
from pathlib import Path

from workloads.cache import scratch
from workloads.process import Command, Failure, run
from workloads.variants import COMPACTPROF, PRODUCT, TOOL
from real.subjects import Subject, subjects


def convert(subject: Subject, profile: Path, output: Path) -> int:
    """Return how many functions were adjusted."""
    mapping = f"--prefix-map={subject.build(COMPACTPROF)}={output}"
    report = run(profile.parent, TOOL, "convert", mapping, profile).output
    adjusted = re.search(r"adjusted (\d+) function", report)
    return int(adjusted[1]) if adjusted else 0


def convert_and_rebuild(subject: Subject, profile: Path) -> int:
    output = profile.with_suffix(".build")
    adjusted = convert(subject, profile, output)
    subject.rebuild(output)
    log = (output / "build.log").read_text()
    if "corrupted" in log:
        raise Failure(f"-fprofile-use rejects {profile.name}")
    if log.count("data file not found") >= len(list(output.rglob("*.gcda"))):
        raise Failure("the rebuild did not find the .gcda files")
    return adjusted


def check(subject: Subject, directory: Path) -> str:
    clean, perturbed, scaled = (directory / f"{n}.bin" for n in ("clean", "perturbed", "scaled"))
    for job in subject.jobs(COMPACTPROF):
        Command(job, directory, {"COMPACTPROF_FILE": str(clean)}).run()
    if convert(subject, clean, directory / "clean"):
        raise Failure("clean runs were adjusted")

    run(directory, PRODUCT / "flow-perturb", "1", clean, perturbed)
    adjusted = convert_and_rebuild(subject, perturbed)
    if not adjusted:
        raise Failure("perturbed counts were not adjusted")

    run(directory, TOOL, "scale", "-s", "0.037", clean, "-o", scaled)
    if convert_and_rebuild(subject, scaled):
        raise Failure("scaling left functions to adjust")
    return f"accepted when scaled, and when perturbed ({adjusted} functions adjusted)"


def main() -> None:
    known = {subject.name: subject for subject in subjects()}
    for name in sys.argv[1:]:
        try:
            if name not in known:
                raise Failure(f"no such subject; choose from {' '.join(known)}")
            with scratch() as directory:
                print(f"PASS: {name}: {check(known[name], directory)}", flush=True)
        except Failure as failure:
            sys.exit(f"FAIL: {name}: {failure}")


main()
