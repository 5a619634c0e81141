"""The process that starts, confines and watches solutions. `serve` explains how it works.

It runs outside the judge's process and imports nothing from `judge`. Its start is paid by every run and its
size by every fork, so it avoids `typing`, `enum`, `re` and whatever imports them. For a warm start it
runs on the solution's interpreter, which may be as old as Python 3.9.
"""
