"""The notebook: a campaign's pages, with their links, readers and files.

`kinds` declares each kind of page, and `models` stores them all in one table. `pages`, `editing`
and `sharing` are the services. `links` resolves `[[links]]`, and `rendering` turns a text into HTML
for one viewer. Whatever needs a game's rules, such as the stage, is in `table`.
"""
