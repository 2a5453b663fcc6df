"""Where frames and sound come from: cameras, files, the synthetic speaker, a microphone."""
