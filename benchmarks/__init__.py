"""Every figure in docs/accuracy.md and docs/speed.md. `make benchmarks` runs them all."""

from lipread.opencv_threads import request_single_thread

request_single_thread()  # as the program does
