"""The forms for a new page, and for the details that a page's kind declares."""

from typing import Any

from django import forms
from django.http import QueryDict
from msgspec import inspect

from campaigns.forms import LineField
from campaigns.models import Seat
from campaigns.notebook.kinds import KINDS, Details, Kind
from campaigns.web.fields import MESSAGES, field_for
from rules.parts import LONGEST_NAME


def kinds_for(seat: Seat) -> list[Kind]:
    return [kind for kind in KINDS.values() if seat.gm or kind.for_players]


class TitleForm(forms.Form):
    title = LineField(
        max_length=LONGEST_NAME, error_messages=MESSAGES | {"required": "Give the page a title."}
    )


class KindForm(forms.Form):
    kind = forms.TypedChoiceField(
        choices=[(key, key) for key in KINDS],
        coerce=KINDS.__getitem__,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a kind of page."),
    )


class GroupForm(forms.Form):
    group = LineField(required=False, max_length=LONGEST_NAME, error_messages=MESSAGES)


class LinesField(forms.Field):
    """A tuple of values, typed one on each line."""

    widget = forms.Textarea({"rows": 3, "placeholder": "One a line"})

    def __init__(self, declared: inspect.VarTupleType) -> None:
        super().__init__(required=False)
        self.each, self.most = field_for(declared.item_type), declared.max_length

    def prepare_value(self, value: Any) -> str:
        return "\n".join(map(str, value or ()))

    def clean(self, value: Any) -> tuple[Any, ...]:
        lines = [line for line in (value or "").splitlines() if line.strip()]
        if self.most is not None and len(lines) > self.most:
            raise forms.ValidationError(f"Keep this to {self.most} lines; it has {len(lines)}.")
        return tuple(map(self.each.clean, lines))


def _field(declared: inspect.Type) -> forms.Field:
    match declared:
        case inspect.VarTupleType():
            return LinesField(declared)
        case inspect.DateType() | inspect.UnionType(types=(inspect.DateType(), _)):
            return forms.DateField(
                required=isinstance(declared, inspect.DateType),
                widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            )
        case inspect.EnumType():
            return forms.TypedChoiceField(
                choices=[(each.value, each.name.capitalize()) for each in declared.cls],
                coerce=declared.cls,
            )
    return field_for(declared)


class DetailsForm(forms.Form):
    """A field for each of a struct's, labelled by its `Meta.title`. A dictionary gets none."""

    def __init__(self, details: Details, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="detail-%s")
        struct = inspect.type_info(type(details))
        assert isinstance(struct, inspect.StructType)
        for each in struct.fields:
            declared, label = each.type, None
            if isinstance(declared, inspect.Metadata) and declared.extra_json_schema:
                label, declared = declared.extra_json_schema.get("title"), declared.type
            if not isinstance(declared, inspect.DictType):
                field = self.fields[each.name] = _field(declared)
                field.label, field.initial = label, getattr(details, each.name)
                if not isinstance(field, forms.BooleanField):
                    choice = isinstance(field, forms.ChoiceField)
                    field.widget.attrs["class"] = "form-select" if choice else "form-control"
