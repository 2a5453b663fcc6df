"""Scripts that Lipread is compared with. They run in MediaPipe's own, older Python."""
