"""Names that the language accepts, for vertices that may be called anything."""

import re
import unicodedata
from collections.abc import Sequence

from ..kernel.limits import Refused
from ..kernel.names import check_names

_LONGEST = 60


def identifiers(names: Sequence[str]) -> list[str]:
    """Distinct identifiers, as like the names as can be. A name that is one already stays."""
    taken = {name for name in names if _is_identifier(name)}
    unused, result = set(taken), []
    repeats: dict[str, int] = {}
    for name in names:
        if name in unused:
            unused.remove(name)
            result.append(name)
            continue
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        stem = re.sub(r"[^A-Za-z0-9]+", "_", plain).strip("_")[: _LONGEST - 12]
        new = stem = stem if _is_identifier(stem) else "v" + ("_" if stem[:1].isalpha() else "") + stem
        while new in taken:
            repeats[stem] = repeats.get(stem, 1) + 1
            new = f"{stem}_{repeats[stem]}"
        taken.add(new)
        result.append(new)
    return result


def _is_identifier(name: str) -> bool:
    try:
        check_names([name])
    except Refused:
        return False
    return len(name) <= _LONGEST
