"""Models that sherpa-onnx runs: streaming transducers, and Moonshine."""
