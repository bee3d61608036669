"""Guidepost: an offline voice kiosk that answers questions about a town and the world."""

import os

# Libraries read these as they load, so they are set before any can.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime would report to its makers
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small matrices, more threads only spin
