"""Reading the fields of a small request. A bad value is refused with a message."""

from typing import Any

from django import forms
from django.http import QueryDict
from msgspec import inspect

from campaigns.forms import LineField
from campaigns.services.autosave import Shape
from rules.refusal import Reason, Refusal

LARGEST_ID = 2**31 - 1
MESSAGES = {
    "required": "This can't be empty.",
    "max_length": "Keep this to %(limit_value)d characters; it has %(show_value)d.",
    "min_value": "The least is %(limit_value)s.",
    "max_value": "The most is %(limit_value)s.",
}


class ProseField(forms.CharField):
    def to_python(self, value: object) -> str:
        # Text that is copied from a PDF can hold NULs, which PostgreSQL can't store.
        text = (super().to_python(value) or "").replace("\0", "")
        return "\n".join(text.strip().splitlines())


class NumberField(forms.IntegerField):
    def to_python(self, value: object) -> int | None:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class ManyField(forms.Field):
    """A field that may be sent any number of times. Blank values are ignored."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field) -> None:
        super().__init__(required=False)
        self.each = each

    def clean(self, value: Any) -> tuple[Any, ...]:
        return tuple(self.each.clean(one) for one in value or () if one)


def field_for(declared: inspect.Type, required: bool = True) -> forms.Field:
    match declared:
        case inspect.Metadata(type=inspect.StrType() as text, extra={"words": "text"}):
            return ProseField(required=False, max_length=text.max_length, error_messages=MESSAGES)
        case inspect.Metadata():
            return field_for(declared.type, required)
        case inspect.UnionType(types=(kind, inspect.NoneType())):
            return field_for(kind, required=False)
        case inspect.StrType():
            needed = bool(declared.min_length)
            return LineField(
                required=needed, max_length=declared.max_length, error_messages=MESSAGES
            )
        case inspect.IntType():
            return NumberField(
                required=required,
                min_value=0 if declared.ge is None else declared.ge,
                max_value=LARGEST_ID if declared.le is None else declared.le,
                error_messages=MESSAGES,
            )
        case inspect.BoolType():
            return forms.BooleanField(required=False)
        case inspect.EnumType():
            choices = [(member.value, member.name) for member in declared.cls]
            return forms.TypedChoiceField(
                required=required, choices=choices, coerce=declared.cls, empty_value=None
            )
        case inspect.VarTupleType():
            return ManyField(field_for(declared.item_type))
    raise TypeError(f"No form field reads {declared}.")


def read_value(declared: inspect.Type, sent: str | list[str]) -> Any:
    return _clean(field_for(declared), sent)


def read_ids(posted: QueryDict, name: str) -> tuple[int, ...]:
    ids: tuple[int, ...] = read_value(inspect.type_info(tuple[int, ...]), posted.getlist(name))
    return ids


def read_text(shape: Shape, sent: str) -> Any:
    kind = ProseField if shape.lines else LineField
    field = kind(required=shape.required, max_length=shape.longest, error_messages=MESSAGES)
    return _clean(field, sent)


def _clean(field: forms.Field, sent: str | list[str]) -> Any:
    try:
        return field.clean(sent)
    except forms.ValidationError as error:
        raise Refusal(Reason.INVALID, error.messages[0]) from error


def read_form(form: forms.Form) -> dict[str, Any]:
    """Return a form's cleaned data, or raise a `Refusal` with its first error."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        # Name the field, since several number fields may share one place for errors.
        which = f"{form[name].label}: " if isinstance(form.fields[name], NumberField) else ""
        raise Refusal(Reason.INVALID, f"{which}{errors[0]}")
    return form.cleaned_data
