"""This package reads scores as people keep them in spreadsheets.

`sources` gives tabs of `cells`, on which `tables` finds the tables. From their `columns` and a
person's `answers`, `guess` proposes a `layout` for each. By that alone, `rows` sorts a table into
games and `drafts` reads their scores. `games` joins these steps, with `dating` and `checks`.
"""
