"""The few queries of every roll and page, built by Django once instead of each time.

Building a query costs more than the database takes to answer one of these. They are still
written as querysets, with the same filters as everywhere else.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Generic, ParamSpec, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

LARGEST_NUMBER = 2**31 - 1


class Prepared(Generic[P, M]):
    """Decorates a function that builds a queryset, and has it answer with the rows.

    Its arguments are whole numbers, texts, or tuples of one of them, which it must pass on as they
    are; or else booleans and None, on which it may branch.
    """

    def __init__(self, build: Callable[P, QuerySet[M]]) -> None:
        self._build = build
        self._plan = cache(self._compile)

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> list[M]:
        given = list(_values_in(arguments))
        # Django has its own answers to an empty list and to a number that no column could hold.
        if () in arguments or any(
            type(it) is int and not 0 <= it <= LARGEST_NUMBER for it in given
        ):
            return list(self._build(*arguments, **_))
        sql, parameters, read = self._plan(tuple(map(_shape_of, arguments)))
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [fixed if at is None else given[at] for at, fixed in parameters])
            return read(cursor.fetchall())

    def _compile(
        self, shapes: tuple[Any, ...]
    ) -> tuple[str, list[tuple[int | None, Any]], Callable[[list[Any]], list[M]]]:
        stand_ins: list[object] = []

        def stand_in(shape: Any) -> Any:
            if isinstance(shape, tuple):
                return tuple(map(stand_in, shape))
            if shape not in (int, str):
                return shape
            stand_ins.append(shape(LARGEST_NUMBER - 1 - len(stand_ins)))
            return stand_ins[-1]

        build: Callable[..., QuerySet[M]] = self._build
        compiler = build(*map(stand_in, shapes)).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, values = compiler.as_sql()
        assert set(stand_ins) <= set(values), "an argument was changed on its way into the query"
        parameters = [(stand_ins.index(it) if it in stand_ins else None, it) for it in values]
        return sql, parameters, _reader(compiler)


def _values_in(arguments: Iterable[object]) -> Iterable[Any]:
    for each in arguments:
        if isinstance(each, tuple):
            yield from each
        elif each is not None and not isinstance(each, bool):
            yield each


def _shape_of(argument: object) -> Any:
    if isinstance(argument, tuple):
        return tuple(map(type, argument))
    return argument if argument is None or isinstance(argument, bool) else type(argument)


def _reader(compiler: Any) -> Callable[[list[Any]], list[Any]]:
    """As a queryset makes its models, but that msgspec reads the JSON."""
    columns = [each[0] for each in compiler.select]
    make = _maker(compiler.klass_info, columns)
    converters = compiler.get_converters(columns)
    json = [at for at in list(converters) if isinstance(columns[at].target, JSONField)]
    others = [(at, *each) for at, each in converters.items() if at not in json]

    def read(rows: list[Any]) -> list[Any]:
        connection, found = connections[DEFAULT_DB_ALIAS], []
        for row in map(list, rows):
            for at in json:
                row[at] = row[at] and msgspec.json.decode(row[at])
            for at, steps, column in others:
                for convert in steps:
                    row[at] = convert(row[at], column, connection)
            found.append(make(row))
        return found

    return read


def _maker(selected: Any, columns: list[Any]) -> Callable[[list[Any]], Model | None]:
    """Makes a model as unpickling does, which is much less work than calling the class.

    A related model gets no link back. With one, each pair would wait for the garbage collector.
    """
    model, own = selected["model"], selected["select_fields"]
    span = slice(own[0], own[-1] + 1)
    names = [column.target.attname for column in columns[span]]
    key = own[names.index(model._meta.pk.attname)]
    related = [
        (each["local_setter"], _maker(each, columns))
        for each in selected.get("related_klass_infos", ())
    ]

    def make(row: list[Any]) -> Model | None:
        if row[key] is None:
            return None
        made: Model = model.__new__(model)
        state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        made.__dict__.update(zip(names, row[span], strict=True), _state=state)
        for link, make_related in related:
            link(made, make_related(row))
        return made

    return make


def write(row: Model, was: Mapping[str, object] | None = None) -> None:
    """As `save`, for a model with no signals and no logic of its own there.

    SQLite rewrites each index on a column that is set, changed or not. So those are left out that
    equal `was`, an earlier copy of the row's `vars`.
    """
    connection, adding = connections[DEFAULT_DB_ALIAS], row._state.adding
    only = _changed(row, was) if was and not adding else ()
    sql, fields = _statement(row._meta.model, adding, adding and row.pk is None, only)
    values = [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        if row.pk is None:
            row.pk = cursor.fetchall()[0][0] if "RETURNING" in sql else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def _changed(row: Model, was: Mapping[str, object]) -> tuple[str, ...]:
    """JSON always counts, since it may have been changed in place."""
    return tuple(
        name
        for name, value in vars(row).items()
        if isinstance(value, dict | list) or value != was.get(name)
    )


@cache
def _statement(
    model: type[Model], adding: bool, numbered: bool, only: tuple[str, ...]
) -> tuple[str, list[Any]]:
    connection, key = connections[DEFAULT_DB_ALIAS], model._meta.pk
    quoted = connection.ops.quote_name
    table, key_column = quoted(model._meta.db_table), quoted(key.column or "")
    fields = [each for each in model._meta.concrete_fields if each != key]
    if not adding:
        fields = [each for each in fields if each.attname in only] or fields
        columns = ", ".join(f"{quoted(each.column or '')} = %s" for each in fields)
        return f"UPDATE {table} SET {columns} WHERE {key_column} = %s", [*fields, key]
    fields += [] if numbered else [key]
    columns = ", ".join(quoted(each.column or "") for each in fields)
    sql = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    returns = numbered and connection.vendor == "postgresql"
    return sql + f" RETURNING {key_column}" * returns, fields
