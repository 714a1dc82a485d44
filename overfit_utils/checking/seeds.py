"""Seeds for checks and for calls, all drawn from the course's own."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A 128-bit seed that depends on all the `parts` and reveals none of them."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:16])
