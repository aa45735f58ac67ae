"""Reading a draft as a definition, or finding the control at which it is wrong."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from campaigns.text import markdown
from characters.editor import draft as drafts
from characters.editor.draft import Draft, Named, fields_of, keys_of, kinds_for
from rules.custom.definition import COUNTERS, FORMAT, VERSION, Definition, FieldKind, InputKind
from rules.custom.files.entries import Mistake
from rules.custom.files.fields import KEYS
from rules.custom.files.reading import read_document
from rules.custom.files.rolls import INPUT_KEYS
from rules.custom.files.writing import Document
from rules.notation.spelling import in_plain
from rules.refusal import Reason, Refusal

N = TypeVar("N", bound=Named)

# How a rulebook writes a range of results.
_BETWEEN = r"(-?\d+) *(?:-|to) *(-?\d+)"  # either way round
_RANGES = {
    r"(-?\d+) *(?:\+|or more|or higher)": r"result >= \1",
    r"(-?\d+) *(?:-|or less|or lower)": r"result <= \1",
    r"(-?\d+)": r"result == \1",
    r"((?:[<>]=?|==) *-?\d+)": r"result \1",
}
# What a file's messages say about TOML, and what a form's say instead.
_WITHOUT_TOML = {
    r"Write something like \w+ = \[\"grit.*": "Tick one or more fields.",
    r"Write something like options = .*": "Write an option on each line.",
    r"(something like|so write) \w+ = [\"\[]?(.*?)[\"\]]?\.$": r"\1 \2.",
    ", with no quotes": "",
    "Only the last outcome has none": "This is missing",
    "reroll = true, or add = a number other than 0": "to throw again, or to add a number",
}


class DraftMistake(Refusal):
    """What is wrong at a `path` of a draft, which is "" if the whole game is at fault."""

    def __init__(self, path: str, what: str) -> None:
        super().__init__(Reason.INVALID, what)
        self.path = path


def definition_in(draft: Draft) -> Definition:
    """Return the playable definition that a draft holds, or raise its first `DraftMistake`."""
    writer = _Writer(draft)
    try:
        definition = read_document(writer.document())
    except Mistake as mistake:
        what = mistake.what
        for pattern, plain in _WITHOUT_TOML.items():
            what = re.sub(pattern, plain, what)
        raise DraftMistake(writer.path_of(mistake.key), what) from mistake
    try:
        markdown.check(definition.rules)
    except Refusal as refusal:
        raise DraftMistake("rules", str(refusal)) from refusal
    return definition


class _Writer:
    """Writes a draft as a file's document, and notes the path that each of its keys came from."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.paths = {
            "creation.assign.fields": "assign_fields",
            "creation.assign.values": "assign_values",
            "creation.points.fields": "point_fields",
            "creation.points.total": "point_total",
            "creation.points.max": "point_max",
        }

    def path_of(self, key: str) -> str:
        """Return the path of the control for a document's key, or for the part around it."""
        while key and key not in self.paths:
            key = key[: max(key.rfind("."), key.rfind("["), 0)]
        return self.paths.get(key, "")

    def document(self) -> Document:
        draft = self.draft
        texts = {
            name: getattr(draft, name) for name in ("name", "short", "pitch", "credit", "rules")
        }
        self.paths |= {name: name for name in (*texts, "fields", "rolls")}
        fields = self._keyed(draft.fields, "fields", "fields")
        rolls = self._keyed(draft.rolls, "rolls", "rolls")
        return {
            "format": FORMAT,
            "version": VERSION,
            **texts,
            "fields": {name: self._field(item, *place) for name, item, *place in fields},
            "creation": self._creation(),
            "rolls": {name: self._roll(item, *place) for name, item, *place in rolls},
        }

    def _keyed(self, items: Sequence[N], key: str, path: str) -> Iterator[tuple[str, N, str, str]]:
        """Yield each item with its own key, its key in the document and its path."""
        names = keys_of(items)
        for index, (name, item) in enumerate(zip(names, items, strict=True)):
            if name in names[:index]:
                raise DraftMistake(
                    f"{path}.{index}.key", "Another has this key. Give each its own."
                )
            self.paths[f"{key}.{name[:40]}"] = f"{path}.{index}.key"
            yield name, item, f"{key}.{name}", f"{path}.{index}"

    def _part(self, key: str, path: str, **values: object) -> Document:
        """Return the values that are given. Each has the same name in the draft."""
        self.paths |= {f"{key}.{name}": f"{path}.{name}" for name in values}
        return {name: value for name, value in values.items() if value not in ("", None, [], {})}

    def _field(self, field: drafts.Field, key: str, path: str) -> Document:
        tags = field.kind is FieldKind.TAGS
        values = {
            "kind": field.kind.value,
            "label": field.label,
            "help": field.help,
            "min": _formula(field.min),
            "max": _formula(field.max),
            "start": _lines(field.start) if tags else field.start.strip(),
            "formula": field.formula,
            "options": _options(field.options, f"{path}.options") if field.kind == "choice" else "",
            "examples": _lines(field.examples),
            "npc": field.npc,
            "player": field.player,
            "resets": field.resets,
            "resets_to": field.resets_to if field.resets else "",
            "full": field.full,
            "empty": field.empty,
        }
        if field.kind is FieldKind.DIE:
            for name in ("min", "max", "start"):
                values[name] = re.sub(r"^[dD](?=\d+$)", "", str(values[name]))
        own: Document = {name: value for name, value in values.items() if name in KEYS[field.kind]}
        if field.kind is not FieldKind.DERIVED:
            ask = _whole(field.asked_tags) if tags else field.ask
            usual = field.kind not in COUNTERS and not (own["start"] or own.get("resets"))
            own["ask"] = None if ask == usual else ask
        return self._part(key, path, **own)

    def _ticked(self, keys: Sequence[str], kinds: Sequence[FieldKind]) -> list[str]:
        """Return the keys that still name a field of these kinds. No other has a box to untick."""
        fitting = fields_of(self.draft, kinds)
        return [key for key in keys if key in fitting]

    def _creation(self) -> Document:
        draft, creation = self.draft, dict[str, object]()
        if fields := self._ticked(draft.assign_fields, COUNTERS):
            numbers = re.split(r"[\s,;]+", in_plain(draft.assign_values[:1000]))
            values = [_whole(each) for each in numbers if each not in ("", "and")]
            creation["assign"] = {"fields": fields, "values": values}
        if fields := self._ticked(draft.point_fields, COUNTERS):
            total, most = _whole(draft.point_total), _whole(draft.point_max)
            creation["points"] = {"fields": fields, "total": total, "max": most}
        return creation

    def _roll(self, roll: drafts.Roll, key: str, path: str) -> Document:
        inputs = self._keyed(roll.inputs, f"{key}.inputs", f"{path}.inputs")
        written = self._part(
            key,
            path,
            label=roll.label,
            help=roll.help,
            inputs={name: self._input(item, *place) for name, item, *place in inputs},
            result=roll.result,
            outcomes=self._outcomes(roll.outcomes, f"{key}.outcomes", f"{path}.outcomes"),
            also=self._outcomes(roll.also, f"{key}.also", f"{path}.also"),
            spends=[
                self._spend(each, f"{key}.spends[{at + 1}]", f"{path}.spends.{at}")
                for at, each in enumerate(roll.spends)
            ],
        )
        if roll.outcomes:
            written["outcomes"][-1].pop("when", None)
        return written | {"dice": self._dice(roll.dice, f"{key}.dice", f"{path}.dice")}

    def _dice(self, groups: Sequence[drafts.DiceGroup], key: str, path: str) -> str | Document:
        self.paths[key] = f"{path}.0.dice" if groups else path
        if len(groups) == 1 and not groups[0].name.strip():
            return groups[0].dice
        named: Document = {}
        for at, each in enumerate(groups):
            name = "_".join(each.name.lower().split())
            if name in named or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
                what = "Give each group a name of its own, in plain letters, such as action."
                raise DraftMistake(f"{path}.{at}.name", what)
            named[name], self.paths[f"{key}.{name}"] = each.dice, f"{path}.{at}.dice"
        return named

    def _input(self, input_: drafts.Input, key: str, path: str) -> Document:
        kind = input_.kind
        values = {
            "label": input_.label,
            "min": _formula(input_.min),
            "max": _formula(input_.max),
            "start": input_.start.strip(),
            "options": _options(input_.options, f"{path}.options") if kind == "choice" else "",
        }
        own = {name: value for name, value in values.items() if name in INPUT_KEYS[kind]}
        written = self._part(key, path, help=input_.help, **own)
        if kind not in (InputKind.PICK, InputKind.TAGS):
            self.paths[f"{key}.{kind}"] = f"{path}.label"
            return written | {kind.value: input_.label}
        self.paths[f"{key}.{kind}"] = f"{path}.fields"
        if not (fields := self._ticked(input_.fields, kinds_for(input_))):
            raise DraftMistake(f"{path}.fields", "Tick one or more fields, or remove this choice.")
        return written | {kind.value: fields}

    def _outcomes(self, outcomes: Sequence[drafts.Outcome], key: str, path: str) -> list[Document]:
        places = [(f"{key}[{at + 1}]", f"{path}.{at}") for at in range(len(outcomes))]
        return [
            self._part(
                own_key,
                own_path,
                when=_when(each.when),
                name=each.name,
                tone=each.tone,
                text=each.text,
                change=self._amounts(each.change, f"{own_key}.change", f"{own_path}.change"),
            )
            for each, (own_key, own_path) in zip(outcomes, places, strict=True)
        ]

    def _spend(self, spend: drafts.Spend, key: str, path: str) -> Document:
        self.paths[key] = f"{path}.add"
        return self._part(
            key,
            path,
            label=spend.label,
            when=_when(spend.when),
            cost=self._amounts(spend.cost, f"{key}.cost", f"{path}.cost"),
            reroll=spend.reroll,
            add=_whole(spend.add),
            times=_whole(spend.times),
        )

    def _amounts(self, amounts: Sequence[drafts.Amount], key: str, path: str) -> Document:
        written: Document = {}
        for at, each in enumerate(amounts):
            if each.field in written:
                raise DraftMistake(f"{path}.{at}.field", "This field is in the list already.")
            if not self._ticked([each.field], COUNTERS):
                raise DraftMistake(f"{path}.{at}.field", "Choose a number, a track or a die.")
            written[each.field] = _formula(each.amount)
            self.paths[f"{key}.{each.field}"] = f"{path}.{at}.amount"
        return written


def _lines(text: str) -> list[str]:
    return [each.strip() for each in text.splitlines() if each.strip()]


def _whole(text: str) -> int | str | None:
    """Return a typed number, None for nothing, or else the text, for the reader to refuse."""
    plain = in_plain(text[:100]).strip()
    return int(plain) if re.fullmatch(r"[+-]?[0-9]{1,9}", plain) else plain or None


def _formula(text: str) -> str:
    number = _whole(text)
    return str(number) if isinstance(number, int) else text.strip()


def _when(text: str) -> str:
    plain = in_plain(text[:100]).strip()
    if ends := re.fullmatch(_BETWEEN, plain):
        low, high = sorted(map(int, ends.groups()))
        return f"{low} <= result <= {high}"
    for pattern, formula in _RANGES.items():
        if found := re.fullmatch(pattern, plain):
            return found.expand(formula)
    return text


def _options(text: str, path: str) -> Document:
    """Return the options on lines such as "Risky = 1". A missing number is the next one."""
    options: Document = {}
    number = -1
    for line in _lines(text):
        label, _, given = line.rpartition("=")
        if label and isinstance(whole := _whole(given), int):
            number = whole
        else:
            label, number = line, number + 1
        if label.strip() in options:
            raise DraftMistake(path, f"“{label.strip()[:40]}” is here twice.")
        options[label.strip()] = number
    return options
