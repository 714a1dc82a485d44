"""Prints what this container has used so far, by the kernel's own count, as one line of JSON."""

import json
from pathlib import Path

CGROUP = Path("/sys/fs/cgroup")


def number(file: str, key: str = "") -> int:
    words = (CGROUP / file).read_text().split()
    return int(words[words.index(key) + 1 if key else 0])


if (CGROUP / "cgroup.controllers").exists():  # version 2
    peak, killed = number("memory.peak"), number("memory.events", "oom_kill")
    cpu = number("cpu.stat", "usage_usec") / 1e6
else:
    peak = number("memory/memory.max_usage_in_bytes")
    killed = number("memory/memory.oom_control", "oom_kill")
    cpu = number("cpuacct/cpuacct.usage") / 1e9
print(json.dumps({"peak_mb": peak / 2**20, "cpu_s": cpu, "killed": killed}))
