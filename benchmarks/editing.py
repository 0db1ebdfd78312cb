"""The time from an edit to its diagnostics, through the real language server, by the clock."""

import asyncio
import re
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from speed import ROOT, lemmas

from hatproof import check_file
from hatproof.base.pauses import at_each_pause


class Session:
    def __init__(self, path):
        self.client, self.uri, self.version = LanguageClient("benchmark", "1"), path.as_uri(), 0
        self.reports = asyncio.Queue()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(report):
            self.reports.put_nowait(report)

    async def __aenter__(self):
        await self.client.start_io(sys.executable, "-m", "hatproof", "lsp")
        versioned = types.PublishDiagnosticsClientCapabilities(version_support=True)
        abilities = types.TextDocumentClientCapabilities(publish_diagnostics=versioned)
        await self.client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(text_document=abilities))
        )
        item = types.TextDocumentItem(self.uri, "hat", 0, "")
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self

    async def __aexit__(self, *_):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def send(self, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def seconds(self, text):
        start = perf_counter()
        self.send(text)
        while True:
            report = await self.reports.get()
            if report.version == self.version and all(d.code != "checking" for d in report.diagnostics):
                assert not report.diagnostics, report.diagnostics
                return perf_counter() - start


async def edits(label, path, text, step, target):
    """In the statement of every `step`-th lemma, a number N becomes N+1-1, which the prover has not seen."""
    numbers = re.finditer(
        r"^(?:lemma|theorem) (?:(?!\nby|\nproof).)*?(?:>=|hats) \d+(?=\W)", text, re.M | re.S
    )
    ends = [match.end() for match in numbers][::step]
    async with Session(path) as session:
        first, times = await session.seconds(text), []
        for end in reversed(ends):
            times.append(await session.seconds(text := f"{text[:end]}+1-1{text[end:]}"))
    print(
        f"{label:16} first check {first:.2f} s; {len(times)} edits: median {median(times):.3f} s, "
        f"slowest {max(times):.3f} s (under {target})"
    )
    return max(times) < target


def longest_wait(path):
    """A check can be cancelled only at its pauses."""
    moments = []
    with at_each_pause(lambda: moments.append(perf_counter())):
        check_file(path)
    longest = max(later - earlier for earlier, later in pairwise(moments))
    print(f"{path.name:16} the longest time between two pauses is {longest:.1f} s")


async def main():
    planar = ROOT / "proofs" / "planar.hat"
    with tempfile.TemporaryDirectory() as folder:
        met = [
            await edits("planar.hat", planar, planar.read_text(encoding="utf-8"), 1, 0.3),
            await edits("1,000 lemmas", Path(folder, "many.hat"), lemmas(1000), 50, 1),
        ]
    longest_wait(ROOT / "proofs" / "records.hat")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
