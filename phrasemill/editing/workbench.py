"""One editor's sitting: a working copy, a table, and the answer to each of the page's requests."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from phrasemill.editing.columns import column_cards
from phrasemill.editing.edits import Editor
from phrasemill.editing.evidence import Evidence, own_listings
from phrasemill.editing.products import (
    MAX_TABLE_BYTES,
    MAX_TABLE_ROWS,
    Products,
    blaming,
    limited_rows,
)
from phrasemill.editing.review import PAGE_SIZE, Review, View
from phrasemill.editing.sentences import Sentence
from phrasemill.editing.texts import Texts, Wording
from phrasemill.editing.working_copy import Version, WorkingCopy
from phrasemill_core.columns import KINDS
from phrasemill_core.drafting.fallbacks import Fallbacks, draft_fallbacks
from phrasemill_core.drafting.starting import start_bundle
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.exports.descriptions import copy_column
from phrasemill_core.exports.headers import usual_names
from phrasemill_core.model_folder import MANIFEST, check_replaceable
from phrasemill_core.tables import open_table

Reply = dict[str, Any]


class Workbench:
    def __init__(self, bundle: Path, scratch: Path) -> None:
        self.bundle, self._scratch = bundle, scratch
        self._copy = WorkingCopy(bundle, scratch) if (bundle / MANIFEST).is_file() else None
        if not self._copy:
            check_replaceable(bundle)
        self._products: Products | None = None
        self._guesses: Fallbacks | None = None
        self._review: Review | None = None
        # A table and its encoding, to be read once the file loads.
        self._waiting: tuple[Path, str] | None = None
        # Rises with each change, so that a second page can tell that it has missed one.
        self._revision = 0

    @property
    def copy(self) -> WorkingCopy:
        if not self._copy:
            raise FailedPreconditionError("there is no bundle yet", "NO_BUNDLE")
        return self._copy

    @property
    def version(self) -> Version | None:
        """The one being edited, if there is one and it loads."""
        return self._copy.current if self._copy and self._copy.current.handler else None

    @property
    def unsaved_text(self) -> str | None:
        return self._copy.current.document.text if self._copy and not self._copy.is_saved else None

    def take_table(self, path: Path, encoding: str, locale: str = "", currency: str = "") -> Reply:
        """With no bundle yet, this runs `init`. A refused table leaves the last in place."""
        with blaming(path):
            if not self._copy:
                with open_table(path, usual_names(), encoding, lambda _: None) as table:
                    limited_rows(path, table, MAX_TABLE_ROWS)
                start_bundle(path, self.bundle, locale, currency, encoding, lambda _: None, False)
                self._copy = WorkingCopy(self.bundle, self._scratch)
            if not (version := self.version):
                self._waiting = path, encoding
                return self.state()
            products = Products(path, encoding, version.model, self._copy.table_columns)
        self._guesses = draft_fallbacks(products.sample, version.document.locale)
        self._products, self._review = products, None
        return self._changed()

    def state(self) -> Reply:
        state: Reply = {
            "bundle": self.bundle.resolve().name,
            "revision": self._revision,
            "limits": {"bytes": MAX_TABLE_BYTES, "rows": MAX_TABLE_ROWS, "page": PAGE_SIZE},
            "kinds": KINDS,
        }
        if products := self._products:
            state["table"] = {
                "name": products.path.name,
                "rows": products.row_count,
                "products": len(products),
                "columns": [name for name in products.table.columns if name],
                "into": copy_column(products.table.columns),
                "notes": products.notes[:10],
            }
        if copy := self._copy:
            state["file"] = {
                "text": copy.current.document.text,
                "mistakes": _mistakes(copy.current, True),
                "is_saved": copy.is_saved,
                "can_undo": copy.can_undo,
                "can_redo": copy.can_redo,
            }
        if version := self.version:
            document = version.document
            state["rules"] = {
                "columns": column_cards(version, self.copy.table_columns, products, self._guesses),
                "templates": document.template_names,
                "bans": {kind: document.bans(kind) for kind in ("templates", "phrases")},
                "approved_only": document.approved_only,
                "has_learned": self.copy.has_learned,
            }
        return state

    def edit(self, edit: Mapping[str, Any]) -> Reply:
        self.copy.adopt(self._tried(edit))
        return self._changed()

    def preview(self, edit: Mapping[str, Any]) -> Reply:
        """How a sentence that is being typed would read. Nothing is changed."""
        version, wanted = self._tried(edit), Sentence.of(edit["sentence"])
        pairs = zip(version.document.sentences, own_listings(version), strict=True)
        name = next((t.name for each, t in pairs if each.identity == wanted.identity), "")
        return Evidence(version, self._products).samples(name) if name and wanted.columns else {}

    def undo(self) -> Reply:
        self.copy.undo()
        return self._changed()

    def redo(self) -> Reply:
        self.copy.redo()
        return self._changed()

    def save(self) -> Reply:
        self.copy.save()
        return self._changed()

    def reopen(self) -> Reply:
        self.copy.reopen()
        if products := self._products:
            # Another bundle may read the table in another way.
            self._waiting = products.path, products.encoding
            self._products = self._review = None
        return self._changed()

    def sentences(self, containing: str, most: Mapping[str, int]) -> Reply:
        evidence = Evidence(self.copy.current, self._products)
        return {
            "own": evidence.own(),
            "learned": {
                status: evidence.learned(status, containing, most[status]) for status in most
            },
        }

    def texts(self, wording: Mapping[str, Any], view: Mapping[str, Any]) -> Reply:
        return self._reviewing(wording).page(View(**view))

    def check(self, wording: Mapping[str, Any], view: Mapping[str, Any]) -> Reply:
        review = self._reviewing(wording)
        review.check()
        return review.progress(View(**view))

    def written(self, wording: Mapping[str, Any], column: str) -> tuple[bytes, list[str]]:
        """The table's file with the texts in `column`, and notes on any that it cannot hold."""
        review = self._reviewing(wording)
        assert self._products
        source = self._products.path
        with blaming(source), tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            notes = review.write(column, output := Path(folder) / source.name)
            return output.read_bytes(), notes

    def _reviewing(self, asked: Mapping[str, Any]) -> Review:
        """Keeps whatever texts the last review has that still hold."""
        products, copy, wording = self._products, self.copy, Wording(**asked)
        if products is None:
            raise FailedPreconditionError("there is no table yet", "NO_TABLE")
        last = self._review
        kept = [t for t in ((last.texts, last.saved) if last else ()) if t.wording == wording]

        def texts_of(version: Version) -> Texts:
            if not any(each.version is version for each in kept):
                kept.append(Texts(products, version, wording))
            return next(each for each in kept if each.version is version)

        texts = texts_of(copy.current)
        saved = texts_of(copy.saved) if copy.saved.handler else texts
        if not (last and last.texts is texts and last.saved is saved):
            last = self._review = Review(products, texts, saved)
        return last

    def _tried(self, edit: Mapping[str, Any]) -> Version:
        editor = Editor(self.copy.current, self.copy.table_columns, self._guesses)
        version = self.copy.load(editor.apply(edit))
        if problems := "\n".join(_mistakes(version, edit["do"] == "file")):
            raise InvalidArgumentError(problems, "BAD_ENTRY", problems=problems)
        return version

    def _changed(self) -> Reply:
        self._revision += 1
        if self._waiting and self.version:
            waiting, self._waiting = self._waiting, None
            with suppress(InvalidArgumentError):  # The page then asks for a table.
                self.take_table(*waiting)
        return self.state()


def _mistakes(version: Version, by_line: bool) -> list[str]:
    found = (f"Line {each.line}: " * by_line + each.text for each in version.mistakes)
    return list(dict.fromkeys(found))
