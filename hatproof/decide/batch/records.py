"""Findings as JSON, for journals and clusters. What is read is in good form, and still to be checked."""

import re
from typing import TypeVar

from ...base.files import PROOF_SUFFIX, TABLES_SUFFIX
from ..answers import Findings, Proof

T = TypeVar("T")
_EVIDENCE = rf"evidence_[0-9a-f]{{12}}({re.escape(PROOF_SUFFIX)}|{re.escape(TABLES_SUFFIX)})"


def record_of(findings: Findings) -> dict[str, object]:
    proofs = [proof._asdict() for proof in findings.proofs]
    return {"seconds": round(findings.seconds, 3), "reason": findings.reason, "proofs": proofs}


def findings_in(record: object) -> Findings:
    """Raises a ValueError for anything but a record."""
    proofs = tuple(map(_proof_in, field_of(record, "proofs", list)))
    return Findings(proofs, _optional(record, "reason", str), seconds_in(record, "seconds"))


def _proof_in(record: object) -> Proof:
    hats = _optional(record, "hats", int)
    if hats is not None and hats < 1:
        raise ValueError("hats")
    names, rules = _words(record, "evidence", _EVIDENCE), _words(record, "rules", "[a-z_]+")
    return Proof(field_of(record, "winning", bool), hats, field_of(record, "text", str), names, rules)


def field_of(record: object, key: str, kind: type[T]) -> T:
    value = record.get(key) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise ValueError(key)
    return value


def seconds_in(record: object, key: str) -> float:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, int | float) or not 0 <= value < 1e12:
        raise ValueError(key)
    return value


def _optional(record: object, key: str, kind: type[T]) -> T | None:
    return None if isinstance(record, dict) and record.get(key) is None else field_of(record, key, kind)


def _words(record: object, key: str, pattern: str) -> tuple[str, ...]:
    words = tuple(field_of(record, key, list))
    if not all(isinstance(word, str) and re.fullmatch(pattern, word) for word in words):
        raise ValueError(key)
    return words
