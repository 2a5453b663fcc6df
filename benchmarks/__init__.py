"""Every figure in docs/accuracy.md and docs/speed.md. `make benchmarks` runs them all."""
