"""Merges copies of a group that pass between installations, so that all end with one history.

These words are used throughout:

| Word | Means |
|---|---|
| installation, side | One server, or one phone that runs the app by itself |
| ours, theirs | What this installation holds, and what the incoming copy holds |
| lists | A group's players, house rules and seasons: everything but its games |
| lineup | The ids of the players of one game |
| survivor | The player into whom another has been merged, after any number of merges |

`outgoing` makes a copy, and `offers` reads one. `plan_copy` in `plans` works out what it would
change, and writes nothing. Its steps are:

1. `players` joins the players whom both sides know by id.
2. `matching` decides who the copy's other players are.
3. `games` decides what becomes of each game.
4. `saved` joins the house rules and the seasons.

`news` puts the plan into words, and `taking` stores it with the help of `storing`.
`elsewhere` keeps track of what has not been copied to anywhere else yet.
"""
