"""A PyTorch function as a formula. Only this part imports PyTorch, and only `kernels.reference` loads it."""
