"""Source trees from Debian's packages."""

from pathlib import Path

from .cache import cached
from .process import Failure, run

# Debian 12's sources are older than C23 and CMake 4.
C_DIALECT = "-std=gnu17"
OLD_POLICIES = "CMAKE_POLICY_VERSION_MINIMUM=3.5"


def _apt_options(state: Path) -> list[str]:
    return [
        f"-oDir::Etc::SourceList={state}/sources.list",
        f"-oDir::Etc::SourceParts={state}/parts",
        f"-oDir::State::Lists={state}/lists",
        f"-oDir::Cache={state}",
    ]


def _index_sources(state: Path) -> None:
    """Index the system's Debian mirrors privately: no root, no deb-src lines."""
    (state / "lists/partial").mkdir(parents=True)
    (state / "parts").mkdir()
    mirrors = run(
        state,
        *("apt-get", "indextargets", "--format"),
        "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)",
        *("Identifier: Packages", "Origin: Debian"),
    ).output.splitlines()
    if not mirrors:
        raise Failure("apt knows no Debian mirror; run 'apt-get update'")
    (state / "sources.list").write_text("\n".join(sorted(set(mirrors))) + "\n")
    run(state, "apt-get", *_apt_options(state), "update")


def debian_source(package: str, prepare: str = "") -> Path:
    """The unpacked source package, after the shell command PREPARE ran in it."""

    def fetch(directory: Path) -> None:
        options = _apt_options(cached("apt", _index_sources))
        run(directory, "apt-get", *options, "source", package)
        (tree,) = (path for path in directory.iterdir() if path.is_dir())
        tree = tree.rename(directory / "tree")
        if prepare:
            run(tree, "env", OLD_POLICIES, "sh", "-ec", prepare)

    return cached(f"sources/{package}", fetch) / "tree"


def installed_source(package: str, pattern: str) -> Path:
    """What the binary package PACKAGE put in /usr/src."""
    for path in Path("/usr/src").glob(pattern):
        return path
    raise Failure(f"/usr/src/{pattern} is missing; install {package}")
