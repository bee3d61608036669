#!/usr/bin/env bash
# Installs the pinned packages for aarch64, and answers a spoken question as a Pi 4's processor.
#   bench/deploy/arm.sh FOLDER [bookworm|trixie]
# Run it as root after ./build.sh test, with debootstrap and qemu-user-static. It writes only in FOLDER.
set -euo pipefail
mkdir -p "$1"
suite=${2:-bookworm}
root=$(readlink -f "$1")/$suite-arm64
cd "$(dirname "$0")/../.."

if [[ ! -e $root/usr/bin/python3 ]]; then
    debootstrap --download-only --arch=arm64 --variant=minbase --include=python3 "$suite" "$root" >/dev/null
    for package in "$root"/var/cache/apt/archives/*.deb; do dpkg -x "$package" "$root"; done
    [[ -e $root/lib ]] || ln -s usr/lib "$root/lib"
fi

# onnxruntime reads these, and crashes if they describe the host's x86 processor. qemu prefers
# the files under the root, so give it a Pi 4's.
mkdir -p "$root/proc"
for core in $(seq 0 $(($(nproc --all) - 1))); do
    printf 'processor\t: %s\nFeatures\t: fp asimd evtstrm crc32 cpuid\n' "$core"
    printf 'CPU %s\n' $'implementer\t: 0x41' 'architecture: 8' $'variant\t: 0x0' \
        $'part\t: 0xd08' $'revision\t: 3\n'
done >"$root/proc/cpuinfo"

python=$(readlink "$root/usr/bin/python3")

.venv/bin/uv pip install -q --system-certs --target "$root/packages" --only-binary :all: \
    --python-platform aarch64-manylinux_2_36 --python-version "${python#python}" \
    --constraint requirements.txt --requirements pyproject.toml
echo "$suite: every dependency has an aarch64 wheel for $python"

.venv/bin/python - "$root/question.wav" <<'PYTHON'
import sys

import soundfile

from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.paths import Paths
from firmware_app.speech.voice import Voice

speech = Voice(Paths.resolve()).say("What is the capital of Portugal?")
soundfile.write(sys.argv[1], speech, SAMPLE_RATE)
PYTHON

reply=$(GUIDEPOST_HOME=$root/kiosk PYTHONPATH=$PWD:$root/packages \
    qemu-aarch64-static -cpu cortex-a72 -L "$root" "$root/usr/bin/python3" \
    -c 'from firmware_app.cli.main import main; main()' ask --json --audio "$root/question.wav")
echo "$reply"
[[ $reply == *'"answer": "Lisbon"'* ]]
