"""Just enough of a browser to read a page: its elements, its text and what its forms would send."""

from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser

VOID = {"br", "hr", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    def __getitem__(self, attribute):
        return self.attributes[attribute]

    def __iter__(self):
        return iter(self.descendants)

    @cached_property
    def descendants(self):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                found += [child, *child.descendants]
        return found

    def all(self, tag):
        return [element for element in self if element.tag == tag]

    def by_id(self, name):
        return next((element for element in self if element.attributes.get("id") == name), None)

    def by_class(self, name):
        return [each for each in self if name in each.attributes.get("class", "").split()]

    @property
    def text(self):
        parts = (child if isinstance(child, str) else child.text for child in self.children)
        return " ".join(" ".join(parts).split())

    @property
    def value(self):
        if self.tag == "textarea":
            return "".join(self.children).removeprefix("\n")
        if self.tag == "select":
            options = self.all("option")
            chosen = [each for each in options if "selected" in each.attributes] or options
            return chosen[0].value if chosen else ""
        return self.attributes.get("value", "on" if self.is_a_tick else "")

    @property
    def is_a_tick(self):
        return self.attributes.get("type") in ("radio", "checkbox")

    @property
    def name(self):
        """What a screen reader calls it."""
        return self.attributes.get("aria-label", self.text)

    @property
    def fields(self):
        """What would be sent if nothing more were typed. A name that repeats has a list."""
        sent = {}
        for each in self:
            is_a_field = each.tag in ("input", "select", "textarea") and "name" in each.attributes
            if is_a_field and (not each.is_a_tick or "checked" in each.attributes):
                sent.setdefault(each["name"], []).append(each.value)
        return {name: values if values[1:] else values[0] for name, values in sent.items()}

    @property
    def form(self):
        """The page's own form, as opposed to its header's and those that htmx sends."""
        return [each for each in self.all("form") if each.attributes.get("method") == "post"][-1]

    def problem_with(self, name):
        """The message that stands beside a field of a full form."""
        beside = self.by_id(f"div_id_{name}").by_class("invalid-feedback")
        return " ".join(each.text for each in beside)

    @property
    def entries(self):
        """The log's entries by number, in the order shown."""
        return {int(each["id"].removeprefix("entry-")): each for each in self.all("article")}

    @property
    def dice(self):
        return [die["aria-label"] for die in self.by_class("die")]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("document", {})]

    def handle_startendtag(self, tag, attrs):
        self.open[-1].children.append(Element(tag, {name: value or "" for name, value in attrs}))

    def handle_starttag(self, tag, attrs):
        self.handle_startendtag(tag, attrs)
        if tag not in VOID:
            self.open.append(self.open[-1].children[-1])

    def handle_endtag(self, tag):
        closed = self.open.pop()
        assert closed.tag == tag, f"</{tag}> closes <{closed.tag}>"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read(html):
    """Read a response, or HTML as text."""
    reader = _Reader()
    reader.feed(html if isinstance(html, str) else html.text)
    reader.close()
    return reader.open[0]
