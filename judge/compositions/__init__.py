"""numpy's functions, written once for every array type. `registry.py` says how to add one."""
