import runpy
from pathlib import Path

SOAK = Path(__file__).parents[2] / "bench/soak.py"


def test_a_short_soak_leaves_memory_threads_and_handles_as_they_were(new_home, say):
    recordings = [say("What is the capital of France?"), say("Who won the football match?")]
    soak = runpy.run_path(SOAK)["Soak"](new_home, recordings)
    with soak.appliance:
        warm, later = soak.run(40), soak.run(40)
    assert later.threads <= warm.threads and later.handles <= warm.handles
    assert later.memory_mib - warm.memory_mib < 30
    assert soak.kinds["answer"] > 30 and soak.kinds["unknown"] and not soak.kinds["failed"]
