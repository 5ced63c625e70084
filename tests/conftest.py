import os

# Set before NumPy or torch loads: thread pools only slow down work this small.
os.environ.setdefault("OMP_NUM_THREADS", "1")
