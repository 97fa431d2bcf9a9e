"""How each column writes its dates and decimals. One cell that can be read in only one way settles its column."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from vedette.core.text import clean_text, clean_texts, field_name
from vedette.formats.cells import LONGEST_TYPED, Conventions, clue_in, readings, with_clues
from vedette.sources.files.rows import Rows, number_of
from vedette.sources.files.settings import FilesConfig

_MOST_COLUMNS = 2000  # JSON can have keys without end
_KEPT_CLUES = 10_000
_WORDING = {
    "day_first": "the day first",
    "month_first": "the month first",
    ".": "a decimal point",
    ",": "a decimal comma",
}


def own_columns(config: FilesConfig) -> set[str]:
    """Those that make no field."""
    columns = config.columns
    key = ["id"] if config.key == ["id"] else []
    return {columns.title or "title", *(columns.body or ["body"]), columns.url or "url", *key}


class _Proof(NamedTuple):
    place: str
    text: str


@dataclass
class _Evidence:
    """Of one convention in one column."""

    proofs: dict[tuple[int, str], _Proof] = field(default_factory=dict)  # the first for each file and choice
    usual: set[str | None] = field(default_factory=set)  # what each cell with two readings is usually taken for

    def choices(self, file: int | None = None) -> set[str]:
        return {choice for where, choice in self.proofs if file in (None, where)}


class Notation:
    """It sees the changed rows, and knows from the last poll what the others showed. Ask it once it has seen all."""

    def __init__(self, config: FilesConfig, earlier: dict[str, Any]) -> None:
        self._config = config
        self._earlier = earlier
        self._own = own_columns(config)
        self._evidence: dict[str, dict[str, _Evidence]] = {}  # by column and convention
        self._separators: set[str] = set()
        self._clue_in = lru_cache(_KEPT_CLUES)(lambda cell: clue_in(clean_text(cell)))
        self._is_text = lru_cache(_MOST_COLUMNS)(config.is_text)
        self._name_of = lru_cache(_MOST_COLUMNS)(field_name)
        self.conventions = lru_cache(_MOST_COLUMNS)(self._conventions)
        self.numeric: set[str] = set()  # the columns that hold a workbook's or JSON's own numbers

    def see(self, rows: Rows, file: int) -> None:
        self._separators.add(rows.separator)
        for name, cells in rows.columns.items():
            if name in self._own:
                continue
            if (kinds := set(map(type, cells))) == {str}:
                texts = clean_texts([cell if len(cell) <= LONGEST_TYPED else "" for cell in cells])
                if telling := with_clues(texts):
                    first = dict(zip(reversed(texts), reversed(range(len(texts))), strict=True))
                    for row in map(first.__getitem__, telling):
                        self._see(cells[row], name, rows.places[row], file)
            else:
                telling_cells = cells[:1] if kinds <= {int, Decimal} else cells
                for place, cell in zip(rows.places, telling_cells, strict=False):
                    self._see(cell, name, place, file)

    @property
    def unsettles_other_rows(self) -> bool:
        """Whether a row that was not seen may have been read in another way than it would be now."""
        is_overturned = any(earlier for _, earlier in self._changes())
        return is_overturned or self._has_contradiction or not self._separators <= self._earlier_separators

    @property
    def is_new(self) -> bool:
        return self.remembered() != self._earlier

    @cached_property
    def changed_columns(self) -> set[str]:
        return {name for name, _ in self._changes()}

    def remembered(self) -> dict[str, Any]:
        separators = self._separators if self._is_resaved else self._separators | self._earlier_separators
        return {
            "columns": self._columns,
            "has_contradiction": self._has_contradiction,
            "separators": sorted(separators),
            "settings": [self._config.decimal, self._config.dates],
        }

    def contradictions(self, file_names: list[str]) -> Iterator[str]:
        """Within a file. Two files may well come from two programs."""
        for name, convention, evidence in self._all_evidence():
            setting, key = self._setting(convention), "decimal" if convention == "decimal" else "dates"
            shown: dict[int, list[str]] = defaultdict(list)
            for (file, choice), proof in sorted(evidence.proofs.items(), key=lambda each: number_of(each[1].place)):
                if choice != setting:
                    shown[file].append(f"`{proof.text}` in {proof.place} has {_WORDING[choice]}")
            for file, proofs in sorted(shown.items()):
                column = f"{file_names[file]}: the column `{name}` contradicts"
                if len(proofs) > 1:
                    yield f"{column} itself: {', and '.join(proofs)}. Mend one, set `{key}:`, or list it under `text:`."
                elif setting and key == "dates":
                    yield f"{column} `dates: {setting}`: {proofs[0]}. Correct one of them."

    def _see(self, cell: Any, name: str, place: str, file: int) -> None:
        if isinstance(cell, str):
            clue = self._clue_in(cell) if len(cell) <= LONGEST_TYPED else None
            if not clue or self._is_text(name) or not (evidence := self._evidence_of(name, clue.convention)):
                return
            if clue.choice is None:
                evidence.usual.add(clue.usual)
                return
            known = evidence.proofs.get((file, clue.choice))
            is_first = not known or number_of(place) < number_of(known.place)
            if is_first and readings(text := clean_text(cell), Conventions()):
                evidence.proofs[file, clue.choice] = _Proof(place, text)
        elif isinstance(cell, list):
            for each in cell:
                self._see(each, name, place, file)
        elif isinstance(cell, dict):
            for key, each in cell.items():
                self._see(each, self._name_of(key), place, file)
        elif cell is not None and len(self.numeric) < _MOST_COLUMNS:
            self.numeric.add(name)

    def _evidence_of(self, name: str, convention: str) -> _Evidence | None:
        if name not in self._evidence:
            if len(self._evidence) >= _MOST_COLUMNS:
                return None
            self._evidence[name] = defaultdict(_Evidence)
        return self._evidence[name][convention]

    def _conventions(self, name: str, file: int | None) -> Conventions:
        """A file's own cells come before those of the others."""
        shown: dict[str, str | None] = dict(self._columns.get(name, {}))
        for convention, evidence in self._evidence.get(name, {}).items():
            if choices := evidence.choices(file):
                shown[convention] = _only(choices)
        return self._config.conventions(shown)

    @cached_property
    def _columns(self) -> dict[str, dict[str, str | None]]:
        """What is settled stays so when the cell that settled it has left. None stands for what is still open."""
        columns = {name: dict(choices) for name, choices in self._columns_before.items()}
        for name, convention, evidence in self._all_evidence():
            if choices := evidence.choices():
                columns.setdefault(name, {})[convention] = _only(choices)
        # 1.200 is a fraction, unless the rest of the table says that it may be a thousand and more.
        has_commas = ";" in self._separators or any(each.get("decimal") == "," for each in columns.values())
        for name, convention, evidence in self._all_evidence():
            if not evidence.choices() and not columns.setdefault(name, {}).get(convention):
                columns[name][convention] = None if convention == "decimal" and has_commas else _only(evidence.usual)
        return dict(list(columns.items())[-_MOST_COLUMNS:])

    @property
    def _columns_before(self) -> dict[str, dict[str, str | None]]:
        return {} if self._is_resaved else self._earlier.get("columns", {})

    def _changes(self) -> Iterator[tuple[str, str | None]]:
        """The columns that are read in another way than at the last poll, each with that earlier way."""
        for name, choices in self._columns_before.items():
            for convention, choice in choices.items():
                if self._columns.get(name, {}).get(convention) != choice:
                    yield name, choice

    @cached_property
    def _has_contradiction(self) -> bool:
        for _, convention, evidence in self._all_evidence():
            setting = self._setting(convention)
            if len(evidence.choices() | ({setting} if setting and convention != "decimal" else set())) > 1:
                return True
        return False

    @property
    def _is_resaved(self) -> bool:
        """By another program, whose conventions need not be those of the last."""
        before = self._earlier_separators
        return bool(before and self._separators) and before.isdisjoint(self._separators)

    @property
    def _earlier_separators(self) -> set[str]:
        return set(self._earlier.get("separators", ()))

    def _setting(self, convention: str) -> str | None:
        return self._config.decimal if convention == "decimal" else self._config.dates

    def _all_evidence(self) -> Iterator[tuple[str, str, _Evidence]]:
        for name, by_convention in self._evidence.items():
            for convention, evidence in by_convention.items():
                yield name, convention, evidence


def _only(choices: set[str] | set[str | None]) -> str | None:
    return next(iter(choices)) if len(choices) == 1 else None
