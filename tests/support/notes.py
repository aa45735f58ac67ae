"""Sending Markdown files to a campaign's notebook, and reading its export."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

VAULT = Path(__file__).parents[1] / "sample-vault"


def vault_files():
    paths = (path for path in VAULT.rglob("*") if path.is_file())
    return {f"vault/{path.relative_to(VAULT).as_posix()}": path.read_bytes() for path in paths}


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def send(gm, files):
    """Upload files by name, and return the response, which leads to the preview."""
    uploads = [
        SimpleUploadedFile(name, each if isinstance(each, bytes) else each.encode())
        for name, each in files.items()
    ]
    return gm.client.post(gm.url("import-notebook"), {"files": uploads})


def import_files(gm, files, *, public=False, **fields):
    """Upload files as a zip, confirm the preview, and return the page that follows."""
    response = send(gm, {"notes.zip": zipped(files)})
    assert response.status_code == 302, response.context["error"]
    return gm.client.post(response.url + "?public=yes" * public, fields, follow=True)


def exported(person):
    content = b"".join(person.get("export-notebook").streaming_content)
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
