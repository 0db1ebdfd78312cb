"""Seeded damage to sources and certificates, for the tests and for benchmarks/fuzz.py."""

import copy
import re

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    10**30,
    "",
    "s",
    "#0",
    "@1",
    "v[?]",
    "?",
    [],
    [[]],
    {},
    [0, 0],
    {"holds": [0]},
]


def words_of(source):
    return re.findall(r"\w+|--|->|\.\.|[<>!]=|\S", re.sub("#.*", "", source))


def mangled_source(generator, source, vocabulary):
    """One word is dropped, added, or changed for one of its kind, so that much still parses."""
    words = words_of(source)
    at = generator.randrange(len(words))
    nearby = words[max(0, at - 40) : at + 40] * 5 + vocabulary
    kind = words[at].isdigit(), words[at].isalnum()
    alike = [word for word in nearby if (word.isdigit(), word.isalnum()) == kind or generator.random() < 0.1]
    words[at : at + generator.choice([0, 1, 1, 1, 1, 3])] = generator.sample(
        alike, generator.choice([0, 1, 1, 1])
    )
    return " ".join(words)


def places(value, path=()):
    """The path to every part of a JSON document."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from places(item, (*path, key))


def mangled_document(generator, original, place):
    document = holder = copy.copy(original)
    *path, last = place
    for key in path:
        holder[key] = copy.copy(holder[key])
        holder = holder[key]
    if generator.random() < 0.15:
        del holder[last]
    elif type(holder[last]) is int and generator.random() < 0.7:
        holder[last] += generator.choice([-2, -1, 1, 2])
    else:
        holder[last] = generator.choice(ODD_VALUES)
    return document
