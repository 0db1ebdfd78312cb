"""Loading files and their imports, and checking each declaration once."""

import os
from glob import glob
from pathlib import Path

from ..base.diagnostics import Place, Problem, Source, did_you_mean
from ..base.files import read_text
from ..base.resources import shipped
from ..kernel.definitions import BUILT_IN
from ..kernel.deriving import Kernel
from ..kernel.limits import headroom
from ..model.environment import Entry, Module, Outline, source_stem
from ..search.arithmetic import Prover
from ..syntax import tree
from ..syntax.parser import parse
from .entries import check_definition, check_lemma
from .scope import Language, Scope

MAX_IMPORT_DEPTH = 100


class Project:
    """The files of one run. After `forget_files`, only what has changed is checked again."""

    def __init__(self, language: Language, *, skip_proofs: bool = False) -> None:
        self.language = language
        self.kernel, self.prover, self.skip_proofs = Kernel(), Prover(), skip_proofs
        self.modules: dict[str, Module] = {}  # by real path, each after those that it imports
        self.files_read: list[Path] = []
        self.checked: list[Entry] = []  # anew, since `forget_files`
        self._loading: dict[str, Module] = {}
        self._earlier: dict[tuple[str, str], Entry] = {}
        self._texts: dict[Entry, str] = {}

    @property
    def inputs(self) -> list[Path]:
        """The sources, and the evidence that was read for the latest check."""
        return self.files_read + [path for entry in self.checked for path in entry.reads_files]

    def forget_files(self) -> None:
        entries = (entry for module in self.modules.values() for entry in module.entries.values())
        self._earlier |= {(entry.module, entry.name): entry for entry in entries}
        self._texts = {entry: self._texts[entry] for entry in self._earlier.values()}
        self.modules, self.files_read, self.checked = {}, [], []

    def load(self, path: Path) -> Module:
        key = os.path.realpath(path) if "\0" not in str(path) else str(path)
        if key not in self.modules:
            self.files_read.append(path)
            try:
                self._check(key, Source(str(path), read_text(path)), path)
            except Problem as problem:
                self.modules[key] = Module("", Source(str(path), ""), path, usable=False)
                self.modules[key].diagnostics.append(problem.diagnostic())
        return self.modules[key]

    def load_text(
        self, text: str, name: str, path: Path | None = None, unsaved: dict[str, str] | None = None
    ) -> Module:
        """A file that is not saved. Its imports are looked for beside `path`, and in the library."""
        key = f"text {len(self.modules)}"
        self._check(key, Source(name, text, unsaved), path)
        return self.modules[key]

    def _check(self, key: str, source: Source, path: Path | None) -> None:
        stem = source_stem(source)
        taken = {module.name for module in (*self.modules.values(), *self._loading.values())}
        name = next(
            n for k in range(1, len(taken) + 2) if (n := stem if k == 1 else f"{stem}_{k}") not in taken
        )
        module = self._loading[key] = Module(name, source, path)
        try:
            with headroom():
                self._read(module, parse(source))
        except Problem as problem:
            module.diagnostics.append(problem.diagnostic())
            module.usable = False
        finally:
            del self._loading[key]
        self.modules[key] = module

    def _read(self, module: Module, file: tree.File) -> None:
        declared = [item.declaration for item in file.items]
        module.later = {d.header.name.text for d in declared if not isinstance(d, tree.Import)}
        prose: list[str] = []
        for item in file.items:
            prose += [line.text for line in item.before]
            if isinstance(item.declaration, tree.Import):
                self._import(module, item.declaration.name)
                prose += [""] if prose else []
                continue
            name = item.declaration.header.name
            if name.text in module.entries or name.text in BUILT_IN:
                why = "is built in, and cannot be redefined" if name.text in BUILT_IN else "is declared twice"
                module.diagnostics.append(Problem("name", f"`{name.text}` {why}", name.place).diagnostic())
                continue
            entry = module.entries[name.text] = self._entry(module, item, item.declaration)
            entry.prose, prose = prose, []
            module.later.discard(name.text)
        module.closing_prose = prose + [line.text for line in file.closing]

    def _entry(
        self,
        module: Module,
        item: tree.Item,
        declaration: tree.DefinitionDeclaration | tree.LemmaDeclaration,
    ) -> Entry:
        name = declaration.header.name
        old = self._earlier.get((module.name, name.text))
        unchanged = (
            old and not old.diagnostics and not old.reads_files and self._texts[old] == item.place.text
        )
        if old and unchanged and all(module.candidates(path) == found for path, found in old.uses.items()):
            _relocate(old, name.place)
            return old
        if isinstance(declaration, tree.LemmaDeclaration | tree.StrategyDeclaration):
            kind = declaration.kind
        elif isinstance(declaration, tree.FunctionDeclaration):
            kind = "function"
        else:
            kind = "graph" if isinstance(declaration, tree.GraphDeclaration) else "class"
        entry = Entry(
            kind, name.text, module.name, name.place, outline=(outline := Outline(kind, name.place))
        )
        scope = Scope(
            self.language,
            self.kernel,
            self.prover,
            module,
            entry,
            outline,
            name.place,
            list(reversed(item.inside)),
        )
        if isinstance(declaration, tree.LemmaDeclaration):
            check_lemma(scope, declaration, skip_proof=self.skip_proofs)
        else:
            check_definition(scope, declaration)
        outline.prose += [line.text for line in reversed(scope.prose)]
        self._texts[entry] = item.place.text
        self.checked.append(entry)
        return entry

    def _import(self, module: Module, name: tree.Node) -> None:
        quoted = name.text.startswith('"')
        path = self._find_path(module, name) if quoted else self._find_name(module, name)
        if (key := os.path.realpath(path)) in self._loading:
            circle = [loading.name for loading in self._loading.values()][list(self._loading).index(key) :]
            raise Problem(
                "import", f"the imports are circular: {' -> '.join([*circle, name.text])}", name.place
            )
        if len(self._loading) > MAX_IMPORT_DEPTH:
            raise Problem("import", f"imports are nested more than {MAX_IMPORT_DEPTH} deep", name.place)
        imported = self.load(path)
        if not imported.usable:
            raise Problem(
                "import", f"`{name.text}` cannot be imported until its own error is mended", name.place
            )
        module.imports = imported.imports | module.imports | {key if quoted else name.text: imported}

    def _find_name(self, module: Module, name: tree.Node) -> Path:
        folders = ([module.path.parent] if module.path else []) + [shipped("proofs")]
        paths = [folder / f"{name.text}.hat" for folder in folders]
        self.files_read += paths[:1]
        found = [path for path in paths if os.path.isfile(path)]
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
        if not os.path.isfile(path):
            advice = did_you_mean(
                path.name, glob("*.hat", root_dir=path.parent) if os.path.isdir(path.parent) else ()
            )
            raise Problem("import", f"there is no file {path}{advice}", name.place)
        return path


def _relocate(entry: Entry, place: Place) -> None:
    """Its text is the same, and its name now stands here."""
    shift, entry.place = place.start - entry.place.start, place
    pending = [entry.outline] if entry.outline else []
    while pending:
        outline = pending.pop()
        outline.place = Place(place.source, outline.place.start + shift, outline.place.end + shift)
        pending += outline.children
