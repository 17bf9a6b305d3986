"""One function for each thing that a person does. Every one reaches rows through their group."""

import os

# By default NumPy reads a photo on every core. That leaves none for saves, and is far slower on a
# busy machine. NumPy reads this setting only when it is imported, which openpyxl may do too.
# It is set here because the app and the commands import this package before either of those, while
# a program that uses only the engine never does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
