#!/usr/bin/env bash
# Sets up whatever is missing, then runs `guidepost` with the same arguments.
#   ./build.sh            only sets up
#   ./build.sh test       runs lint, types, layers and tests; further arguments go to pytest
#   ./build.sh install    installs or upgrades the service; `uninstall` removes it
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
venv=$root/.venv
pins=$(cat "$root/pyproject.toml" "$root/requirements.txt" | cksum)

say() { echo "guidepost: $*" >&2; }
is_pi() { grep -qs "Raspberry Pi" /proc/device-tree/model; }
stamped() { [[ -f $venv/$1.stamp && $(<"$venv/$1.stamp") == "$root $pins" ]]; }
stamp() { echo "$root $pins" >"$venv/$1.stamp"; }
has_portaudio() { [[ -e /usr/include/portaudio.h ]] && command -v gcc >/dev/null; }
abi_of() { "$1" -Ic 'import sys; print(sys.implementation.cache_tag)' 2>/dev/null; }

# A password is asked for only where somebody can type it.
if ((EUID == 0)); then as_root=(); elif [[ -t 2 ]]; then as_root=(sudo); else as_root=(sudo -n); fi

can_be_root() {
    ((EUID == 0)) || { command -v sudo >/dev/null && "${as_root[@]}" true; }
}

# system_packages PURPOSE PACKAGE...
system_packages() {
    local missing=() package
    for package in "${@:2}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Debian packages are missing for $1: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if command -v apt-get >/dev/null && can_be_root; then
        "${as_root[@]}" "${apt[@]}" update || true # one dead source need not stop the rest
        "${as_root[@]}" "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null && return
    fi
    say "going on without them. To add them later, have root install them, and run this again."
}

driver_packages() {
    local packages=(python3-venv python3-dev gcc libc6-dev portaudio19-dev)
    if is_pi; then packages+=(swig liblgpio-dev); fi
    system_packages "the microphone and other hardware" "${packages[@]}"
}

find_python() {
    local python
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
            echo "$python" && return
    done
    say "needs Python 3.11 or newer. Install it, or name it in PYTHON."
    return 1
}

failed_download() {
    say "could not install the Python packages. Check the network, and run this again."
    exit 1
}

make_venv() {
    local python
    python=$(find_python)
    rm -rf "$venv"
    "$python" -Im venv "$venv" >/dev/null 2>&1 || "$python" -Im venv --clear --without-pip "$venv"
    echo "$root" >"$venv/root"
}

# uv and its cache are needed only to install, so they go in a folder that does not last.
fetch_uv() {
    local pip=("$venv/bin/python" -Im pip)
    if ! "${pip[@]}" --version &>/dev/null; then
        # Debian keeps pip in a package of its own, which can be unpacked without root.
        (cd "$scratch" && apt-get -qq download python3-pip-whl && dpkg -x ./*.deb debian) ||
            failed_download
        pip=("$venv/bin/python" -I "$(echo "$scratch"/debian/usr/share/python-wheels/pip-*.whl)/pip")
    fi
    "${pip[@]}" install -q --disable-pip-version-check --no-cache-dir --target "$scratch/uv" \
        "$(grep -o '^uv==[^ ]*' "$root/requirements.txt")" 2>"$scratch/errors" ||
        { tail -n 1 "$scratch/errors" && failed_download; }
}

install_packages() {
    [[ -x $scratch/uv/bin/uv ]] || fetch_uv
    "$scratch/uv/bin/uv" pip install -q --system-certs --cache-dir "$scratch/cache" \
        --compile-bytecode --python "$venv/bin/python" --directory "$root" \
        --constraint requirements.txt --editable ".${1:+[$1]}"
}

# Over 100 MB that a kiosk never opens: what is meant for C programs, Piper's models for Hebrew
# and Arabic vowels, the packages' own tests and tools, and the bytecode of those used only in set-up.
drop_unused_files() {
    cd "$venv"/lib/python*/site-packages
    rm -f onnxruntime/capi/libonnxruntime.so.* sherpa_onnx/lib/libsherpa-onnx-c*-api.so \
        selectolax/*.c piper/{hebrew,tashkeel}/*.onnx
    rm -rf numpy/{.,*}/tests numpy/{distutils,f2py} onnx/backend/test onnxruntime/transformers
    find huggingface_hub onnx pip pygments setuptools -name __pycache__ -prune -exec rm -r {} +
}

# The rest of Guidepost works without a driver, so one that fails to build is not tried each time.
tried() { stamped "$1" || stamped "$1-failed"; }
install_driver() {
    tried "$1" && return
    if install_packages "$1"; then
        stamp "$1"
    else
        say "could not build the $1 drivers. To try again, remove $venv/$1-failed.stamp."
        stamp "$1-failed"
    fi
}

prepare_environment() {
    flock -n 9 || { say "waiting for another set-up to finish" && flock 9; }
    scratch=$venv/scratch # on the same disk, since a Pi's /tmp may be small
    trap 'rm -rf "$scratch"' EXIT
    if ! stamped packages || [[ ! -x $venv/bin/python ]]; then
        driver_packages
        say "installing the Python packages in $venv"
        # A virtual environment does not survive being moved or copied.
        [[ -x $venv/bin/python && -f $venv/root && $(<"$venv/root") == "$root" ]] || make_venv
        mkdir -p "$scratch"
        install_packages || failed_download
        (drop_unused_files)
        "$venv/bin/python" -Im compileall -qq "$root/firmware_app" || true
        stamp packages
    fi
    mkdir -p "$scratch"
    if is_pi; then install_driver pi; fi
    if has_portaudio; then install_driver microphone; fi
    if [[ $1 == test ]] && ! stamped dev; then
        system_packages "some of the tests" pulseaudio pulseaudio-utils libasound2-plugins chromium systemd
        install_packages dev || failed_download
        stamp dev
    fi
}

environment_ready() {
    [[ -x $venv/bin/python ]] && stamped packages &&
        { tried microphone || ! has_portaudio; } && { tried pi || ! is_pi; } &&
        { stamped dev || [[ $1 != test ]]; }
}

# A kiosk runs on the system's Python, with packages copied from this environment.
if [[ ${1-} == install || ${1-} == bundle ]]; then
    system_packages "the service" python3 </dev/null >&2
    driver_packages </dev/null >&2
    rm -f "$venv"/*-failed.stamp
    export PYTHON=/usr/bin/python3
    [[ $(abi_of "$venv/bin/python") == "$(abi_of $PYTHON)" ]] || rm -rf "$venv"
fi

if ! environment_ready "${1-}"; then
    (prepare_environment "${1-}") 9<"$root" </dev/null >&2
fi
launch=("$venv/bin/python" -Pm firmware_app.cli.launch)
[[ ${1-} == test ]] || exec "${launch[@]}" "$@"

"${launch[@]}"
cd "$root"
PATH=$venv/bin:$PATH
ruff check
ruff format --check
mypy
lint-imports --no-cache
exec pytest "${@:2}"
