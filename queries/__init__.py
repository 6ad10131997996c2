"""Rule suites and what is computed from their answers."""
