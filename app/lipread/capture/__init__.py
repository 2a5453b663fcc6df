"""Where frames and sound come from: cameras, files, the synthetic speaker, a microphone."""

from lipread import opencv_threads

# Every thread that handles frames needs this package first, so none is running yet.
opencv_threads.apply_request()
