"""Benchmarks of hearing. Run each from the project root, as `python -m bench.speech.NAME`."""
