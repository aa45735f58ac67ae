"""What `toughluck notebook check` says about the pages that an import would make."""

from contextlib import suppress
from typing import Any

from campaigns.notebook.files.drafts import Draft, Notebook
from campaigns.notebook.files.reader import tables_of
from campaigns.notebook.files.references import by_name
from campaigns.notebook.kinds import TEXTS
from campaigns.text.markdown_html import html_of
from campaigns.text.search_text import folded
from campaigns.text.wiki_links import WikiLink
from rules.refusal import Refusal


def as_json(notebook: Notebook) -> dict[str, Any]:
    names = by_name(notebook.pages)
    pages = [
        {
            "title": page.title,
            "kind": page.kind,
            "text": "\n\n".join(filter(None, (page.text, page.learned))),
            "secret": page.secret,
            "links": _linked_titles(page, names),
            "tables": [
                {
                    "die": table.die,
                    "rows": [{"low": r.low, "high": r.high, "text": r.text} for r in table.rows],
                }
                for table in tables_of(page)
            ],
        }
        for page in notebook.pages
    ]
    return {"pages": pages, "warnings": notebook.warnings}


def _linked_titles(page: Draft, names: dict[str, Draft]) -> list[str]:
    keys: list[str] = []
    for field in TEXTS:
        with suppress(Refusal):  # such a text is shown as it was typed, without links
            slots = html_of(getattr(page, field))[1]
            keys += (folded(slot.name) for slot in slots if isinstance(slot, WikiLink))
    return list(dict.fromkeys(names[key].title for key in keys if key in names))


def as_text(notebook: Notebook) -> str:
    lines = [f"{page.kind:<10}  {page.title}" for page in notebook.pages]
    counts = {
        "page": len(notebook.pages),
        "picture": len(notebook.pictures),
        "warning": len(notebook.warnings),
    }
    totals = ", ".join(f"{n:,} {what}{'' if n == 1 else 's'}" for what, n in counts.items())
    return "\n\n".join(filter(None, ("\n".join(lines), "\n".join(notebook.warnings), f"{totals}.")))
