"""Reads scores as people keep them in spreadsheets.

`steps.read_tabs` runs the steps that turn a file into games:

1. `delimited` or `workbook` turns the file into tabs of rows of `cells`. Each cell is read once as
   a number, as one of the `dates`, or as text, which may be one of the known `words` such as
   "Total". A workbook's `skipped_tabs` are left out.
2. `results` gives each name and score a cell of its own, where one cell has several.
3. `answers` applies a person's corrections to the cells.
4. `tables` finds the tables on each tab. `captions` reads the titles and dates around them.
5. `guess` proposes a `layout` for each table: what a row is, and what each column holds. It starts
   from the `clues` that each column gives alone. A person's answers outrank the guess.
6. `rows` follows the layout to say what each row is, and `parting` parts the rows into games.
   `sums` finds the totals that have no label.
7. `draft_reader` reads each game's scores into one of the `drafts`. `choosing` drops those that are
   not games, and joins each back nine to its front nine.
8. `running` undoes running totals, `checks` asks about blanks, zeros, short games and odd names,
   `extras` counts penalties and head starts, and `dating` gives each draft its date.
9. `games` turns each draft into a `Game`. `totals` compares it with the sheet's own sums, and
   `own_export` with the standing that our export gave it.

Any step may put a warning or a question on the file's `Reading`. A doubt that would change a
winner, a date or the number of games is always a question. A file with an open question gives no
games. It is read again from the start once the question is answered.
"""
