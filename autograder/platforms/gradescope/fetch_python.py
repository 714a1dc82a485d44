"""Installs Python from conda-forge: `fetch_python.py VERSION PREFIX CACHE`.

`setup.sh` runs this with the image's own, older Python.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def fetch(version: str, prefix: str, cache: str) -> None:
    packages = await rattler.solve(
        ["conda-forge"],
        [f"python {version}.*", "pip"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, cache_dir=Path(cache), show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
    os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
