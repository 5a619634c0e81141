raise RuntimeError("not implemented")
