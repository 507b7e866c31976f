"""Proofs of seat tokens, the table key and the table code."""

import hashlib
import hmac
import unicodedata

_CODE_ROUNDS = 60_000
SALT_BYTES = 8
SEALED_BYTES = SALT_BYTES + 32


def proof(secret: bytes, *facts: object) -> bytes:
    """An HMAC of some facts. Their `repr` is signed, so they must be plain values."""
    return hmac.digest(secret, repr(facts).encode(), "sha256")


def proves(shown: bytes, secret: bytes, *facts: object) -> bool:
    return hmac.compare_digest(shown, proof(secret, *facts))


def device_of(token: bytes) -> str:
    """The id under which the journal records a token's holder."""
    return hashlib.sha256(token).hexdigest()[:32]


def verifier_of(code: str, table_id: str) -> bytes:
    """What a code is checked against. It is slow to make, and ignores case and spaces."""
    plain = "".join(unicodedata.normalize("NFKC", code).casefold().split())
    if not plain:
        return b""
    return hashlib.pbkdf2_hmac("sha256", plain.encode(errors="replace"), table_id.encode(), _CODE_ROUNDS)


def sealed(verifier: bytes, key: bytes, salt: bytes) -> bytes:
    """A verifier as the journal holds it, where watchers see it but only players can read it."""
    return salt + _masked(verifier, key, salt) if verifier else b""


def unsealed(code: bytes, key: bytes) -> bytes:
    return _masked(code[SALT_BYTES:], key, code[:SALT_BYTES])


def _masked(data: bytes, key: bytes, salt: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, proof(key, "code", salt), strict=False))
