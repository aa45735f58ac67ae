"""The notebook: a campaign's pages, with their links, readers and files.

`kinds` declares each kind of page, and `models` stores them all in one table. `pages`, `editing`
and `sharing` are the services. `index` resolves `[[links]]` and searches, `rendering` turns a text
into HTML for one viewer, and `files` imports and exports. The stage needs the games' rules, so it
is in `table`.
"""
