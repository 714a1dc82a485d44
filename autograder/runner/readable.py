"""The files that a runner may read: the libraries, less anything of the course among them."""

import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

_SYSTEM = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/fonts", "/usr/share/zoneinfo"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/proc/cpuinfo", "/proc/meminfo"]
_SYSTEM += ["/sys/devices/system/cpu", "/sys/fs/cgroup"]


def readable_paths(library: Path, secret: Iterable[Path]) -> tuple[set[Path], set[Path]]:
    """Paths to read whole, and folders only to list because something secret lies in them.

    The innermost rule wins: a `.venv` in the course folder is readable, and a copy of
    `autograder` in that `.venv` is not.
    """
    packages = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    places = [*_SYSTEM, *packages, f"{sys.base_prefix}/lib", str(library)]
    roots = {Path(place).resolve() for place in places if Path(place).exists()}
    closed = {path.resolve() for path in secret}
    for pattern in ("autograder", "*-packages/autograder", "python*/*-packages/autograder"):
        closed.update(copy.resolve() for root in roots for copy in root.glob(pattern))
    around = {parent for path in closed for parent in path.parents}

    whole: set[Path] = set()
    listed: set[Path] = set()
    pending = list(roots)
    while pending:
        path = pending.pop()
        if path in around and path not in closed and path not in listed:
            listed.add(path)
            pending += [child for child in path.iterdir() if not child.is_symlink()]
        elif path not in around and path not in closed:
            whole.add(path)
    return whole, listed
