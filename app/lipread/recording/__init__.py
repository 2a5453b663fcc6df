"""Recording a corpus, without its window."""
