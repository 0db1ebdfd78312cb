"""Loading files and their imports, and checking each declaration once."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from glob import glob
from pathlib import Path
from typing import Protocol

from ..arithmetic import Prover
from ..base import cache
from ..base.diagnostics import Problem, Source, did_you_mean
from ..base.files import read_text, real_path
from ..base.pauses import pause
from ..base.resources import shipped
from ..base.stack import on_roomy_stack
from ..kernel.definitions import BUILT_IN
from ..kernel.deriving import Kernel
from ..kernel.limits import headroom
from ..kernel.printer import Printer
from ..syntax import tree
from ..syntax.items import File, Item, split
from ..syntax.parser import parse
from .citing import note_fact
from .dispatch import prove
from .entries import check_definition, check_lemma
from .environment import CLAIMS, Deferred, Entry, Module, Outline, source_stem
from .library import is_shipped
from .reading.expanding import expand
from .reuse import relocate, still_holds
from .scope import Scope, Tools
from .tactics.table import TACTICS

MAX_IMPORT_DEPTH = 100
MAX_SYNTAX_ERRORS = 1000


def _is_taken(module: Module, name: str) -> bool:
    return name in module.entries or name in module.deferred or name in BUILT_IN


class Listener(Protocol):
    """Is told of each declaration, in the named files and in their imports."""

    def begins(self, module: Module, name: str) -> None: ...

    def ends(self, module: Module, entry: Entry) -> None: ...


class Project:
    """The files of one run. After `forget_files`, only what has changed is checked again."""

    def __init__(self, *, skip_proofs: bool = False, cached: bool = True) -> None:
        self.kernel, self.skip_proofs = Kernel(), skip_proofs
        self.prover = Prover(cache.Shelf("witnesses") if cached and cache.is_on() else None)
        self.unsaved: dict[str, str] = {}  # by real path: texts that are read in the place of files
        self.modules: dict[str, Module] = {}  # by real path, each after those that it imports
        self.loading: dict[str, Module] = {}  # each imports the next
        self.files_read: list[Path] = []
        self.checked: list[Entry] = []  # anew, since `forget_files`
        self.listener: Listener | None = None
        self._named: dict[str, str | Problem] = {}  # by real path: the text, which a pipe gives only once
        self._earlier: dict[str, dict[str, Entry]] = {}

    @property
    def inputs(self) -> list[Path]:
        """The sources and the evidence of the latest check."""
        entries = (entry for module in self.modules.values() for entry in module.entries.values())
        return self.files_read + [path for entry in entries for path in entry.reads_files]

    def forget_files(self) -> None:
        self.modules, self.files_read, self.checked, self._named = {}, [], [], {}

    def name_files(self, paths: list[Path]) -> None:
        """These will be loaded. So they are checked whole and in order, even where one imports another."""
        for path in paths:
            if (key := real_path(path)) not in self._named:
                try:
                    self._named[key] = self._text(key, path)
                except Problem as problem:
                    self._named[key] = problem

    def is_named(self, module: Module) -> bool:
        return module.key in self._named

    def named_items(self) -> list[Item]:
        """The declarations of the named files, none of which need be checked yet."""
        items: list[Item] = []
        for key, text in self._named.items():
            if isinstance(text, str):
                with suppress(Problem):  # loading the file reports it
                    items += split(Source(key, text)).items
        return items

    def _text(self, key: str, path: Path) -> str:
        text = self.unsaved.get(key, self._named.get(key))
        if isinstance(text, Problem):
            raise text
        return read_text(path) if text is None else text

    def printer(self) -> Printer:
        """For the definitions so far. One that is not checked can still make a name ambiguous."""
        modules = [*self.modules.values(), *self.loading.values()]
        definitions = [e.definition for module in modules for e in module.entries.values() if e.definition]
        unchecked = {
            name
            for module in modules
            for name, deferred in module.deferred.items()
            if name not in module.entries and deferred.item.kind not in CLAIMS
        }
        printer = Printer(definitions)
        printer.ambiguous |= unchecked.intersection(definition.name for definition in definitions)
        return printer

    @on_roomy_stack
    def load(self, path: Path) -> Module:
        """The file, checked whole."""
        module = self._load(path, defer=False)
        for name in module.deferred:
            module.entry(name)
        return module

    def _load(self, path: Path, *, defer: bool) -> Module:
        if (key := real_path(path)) not in self.modules:
            self.files_read.append(path)
            try:
                self._check(key, Source(str(path), self._text(key, path)), path, defer)
            except Problem as problem:
                self.modules[key] = Module("", Source(str(path), ""), path, problems=[problem], usable=False)
        return self.modules[key]

    @on_roomy_stack
    def load_text(
        self, text: str, name: str, path: Path | None = None, unsaved: dict[str, str] | None = None
    ) -> Module:
        """A file that is not saved. Its imports are looked for beside `path`, and in the library."""
        key = f"text {len(self.modules)}"
        self._check(key, Source(name, text, unsaved), path, False)
        return self.modules[key]

    def _check(self, key: str, source: Source, path: Path | None, defer: bool) -> None:
        stem = source_stem(source)
        taken = {module.name for module in (*self.modules.values(), *self.loading.values())}
        name = next(
            n for k in range(1, len(taken) + 2) if (n := stem if k == 1 else f"{stem}_{k}") not in taken
        )
        module = self.loading[key] = Module(name, source, path, key, path is not None and is_shipped(path))
        try:
            with headroom():
                self._read(module, split(source), self._earlier.setdefault(key, {}), defer)
            if not defer:
                self._earlier[key] = dict(module.entries)
        except Problem as problem:
            module.problems.append(problem)
            module.usable = False
        finally:
            del self.loading[key]
        self.modules[key] = module

    def _read(self, module: Module, file: File, earlier: dict[str, Entry], defer: bool) -> None:
        module.later = {item.name.text for item in file.items if item.name and item.kind != "import"}
        prose: list[str] = []
        errors = 0
        for item in file.items:
            module.reading = item.place
            pause()
            if errors == MAX_SYNTAX_ERRORS:
                raise Problem("size", f"the file is not read beyond {errors:,} syntax errors", item.place)
            prose += [line.text for line in item.before]
            if item.name is None or item.kind == "import" or _is_taken(module, item.name.text):
                parsed = self._without_entry(module, item)
                prose += [""] if prose else []
            elif defer:
                check = partial(self._declare_late, module, item, item.name, prose, earlier)
                module.deferred[item.name.text], parsed, prose = Deferred(item, check), True, []
            else:
                parsed, prose = self._declare(module, item, item.name, prose, earlier).parsed, []
            errors += not parsed
            module.usable &= parsed
        module.closing_prose = prose + [line.text for line in file.closing]

    def _declare(
        self, module: Module, item: Item, name: tree.Node, prose: list[str], earlier: dict[str, Entry]
    ) -> Entry:
        if self.listener:
            self.listener.begins(module, name.text)
        entry = earlier.get(name.text)
        if entry and still_holds(entry, module, item.place):
            relocate(entry, item.place)
        else:
            entry = earlier[name.text] = self._entry(module, item, name)
        module.entries[entry.name], entry.prose = entry, prose
        note_fact(module, entry)
        module.later.discard(entry.name)
        if self.listener:
            self.listener.ends(module, entry)
        return entry

    def _declare_late(
        self, module: Module, item: Item, name: tree.Node, prose: list[str], earlier: dict[str, Entry]
    ) -> None:
        with headroom():
            entry = self._declare(replace(module, horizon=item.place.start), item, name, prose, earlier)
        module.usable &= entry.parsed
        for other in module.deferred:
            if other in module.entries:  # back into the file's order
                module.entries[other] = module.entries.pop(other)

    def _without_entry(self, module: Module, item: Item) -> bool:
        """An import, or a declaration whose name is missing or taken. The answer is whether it parses."""
        error = parse(item).error
        if error:
            module.problems.append(error)
        if item.name and item.kind == "import":
            self._import(module, item.name)
        elif item.name and not error:
            name = item.name.text
            why = "is built in, and cannot be redefined" if name in BUILT_IN else "is declared twice"
            module.problems.append(Problem("name", f"`{name}` {why}", item.name.place))
        return error is None

    def _entry(self, module: Module, item: Item, name: tree.Node) -> Entry:
        memory = self.prover.memory
        with memory.sitting(f"{source_stem(module.source)}.{name.text}") as sitting:
            entry = self._attempt(module, item, name)
            while entry.status in ("failed", "undecided") and memory.amend():
                entry = self._attempt(module, item, name)
            sitting.is_finished = not entry.problems
        self.checked.append(entry)
        return entry

    def _attempt(self, module: Module, item: Item, name: tree.Node) -> Entry:
        declaration, error = parse(item)
        outline, prose = Outline(item.kind, name.place), list(reversed(item.inside))
        entry = Entry(item.kind, name.text, module.name, name.place, item.place, outline=outline)
        entry.parsed = error is None
        tools = Tools(self.kernel, self.prover, TACTICS, prove, expand)
        scope = Scope(tools, module, entry, outline, name.place, prose)
        if isinstance(declaration, tree.LemmaDeclaration):
            check_lemma(scope, declaration, skip_proof=self.skip_proofs)
        elif isinstance(declaration, tree.DefinitionDeclaration) and not error:
            check_definition(scope, declaration)
        if error:
            entry.status, entry.problems = "failed", [error]
        outline.prose += [line.text for line in reversed(prose)]
        return entry

    def _import(self, module: Module, name: tree.Node) -> None:
        quoted = name.text.startswith('"')
        path = self._find_path(module, name) if quoted else self._find_name(module, name)
        if (key := real_path(path)) in self.loading:
            circle = [loading.name for loading in self.loading.values()][list(self.loading).index(key) :]
            raise Problem(
                "import", f"the imports are circular: {' -> '.join([*circle, name.text])}", name.place
            )
        if len(self.loading) > MAX_IMPORT_DEPTH:
            raise Problem("import", f"imports are nested more than {MAX_IMPORT_DEPTH} deep", name.place)
        imported = module.import_lines[name.place] = self._load(
            path, defer=is_shipped(path) and key not in self._named
        )
        module.usable &= imported.usable
        if not imported.usable and not imported.names():
            raise Problem(
                "import", f"`{name.text}` cannot be imported until its own error is mended", name.place
            )
        module.imports = imported.imports | module.imports | {key if quoted else name.text: imported}

    def _exists(self, path: Path) -> bool:
        return os.path.isfile(path) or real_path(path) in self.unsaved

    def _find_name(self, module: Module, name: tree.Node) -> Path:
        folders = ([module.path.parent] if module.path else []) + [shipped("proofs")]
        paths = [folder / f"{name.text}.hat" for folder in folders]
        self.files_read += paths[:1]
        found = [path for path in paths if self._exists(path)]
        if not found:
            known = [path.stem for folder in folders for path in folder.glob("*.hat")]
            message = f"there is no {name.text}.hat beside this file or in the library"
            raise Problem("import", message + did_you_mean(name.text, known), name.place)
        return found[0]

    def _find_path(self, module: Module, name: tree.Node) -> Path:
        if module.path is None:
            raise Problem("import", "this text is not saved, so no path can start from it", name.place)
        path = module.path.parent / name.text[1:-1]
        self.files_read.append(path)
        if not self._exists(path):
            advice = did_you_mean(
                path.name, glob("*.hat", root_dir=path.parent) if os.path.isdir(path.parent) else ()
            )
            raise Problem("import", f"there is no file {path}{advice}", name.place)
        return path
