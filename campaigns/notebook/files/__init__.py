"""The notebook as Markdown files.

`sources` lists the files of a folder or a zip, and `reader` turns them into `drafts` of pages, with
the help of `front_matter`, `dialects`, `splitting` and `references`. `own_format` is the file that
we write. None of these needs a database or Django's settings.

`importing` stores drafts in a campaign, and `exporting` makes files of its pages. `uploads` keeps
what a browser sent between the preview and the import.
"""
