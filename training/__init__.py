"""Trains the adapters that Mishu ships."""

import os

# By default torch keeps too few compiled kernels for the shapes of one pass. It reads these when it loads.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16384")
