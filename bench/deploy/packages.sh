#!/usr/bin/env bash
# Installs a wheel, and the last commit by its git URL, outside the checkout, and tries each.
#   bench/deploy/packages.sh FOLDER PYTHON...
# Run it after ./build.sh test. Assets are built from nothing, unless FOLDER/assets has them.
set -euo pipefail
mkdir -p "$1"
work=$(readlink -f "$1")
checkout=$(readlink -f "$(dirname "$0")/../..")
uv=("$checkout/.venv/bin/uv" --quiet --system-certs)
cd "$work"

"${uv[@]}" build --wheel --out-dir . "$checkout"
for python in "${@:2}"; do
    for source in "$work"/guidepost-*.whl "git+file://$checkout"; do
        rm -rf environment home
        "${uv[@]}" venv --python "$python" environment
        "${uv[@]}" pip install --python environment "$source"
        export GUIDEPOST_HOME=$work/home GUIDEPOST_ASSETS=$work/assets
        environment/bin/guidepost setup
        environment/bin/guidepost demo >demo.txt
        echo "$(environment/bin/python -V), $source: $(grep -c '^On the screen' demo.txt) answers"
    done
done
