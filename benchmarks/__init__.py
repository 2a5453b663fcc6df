"""Every figure in docs/accuracy.md and docs/speed.md. `make benchmarks` runs them all."""

import os

from lipread.opencv_threads import request_single_thread

# OpenCV and NumPy each get one thread, as in the program.
request_single_thread()
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
