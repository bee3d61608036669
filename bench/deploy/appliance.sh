#!/usr/bin/env bash
# Proves installing, bundling, upgrading and the playbook in two Debian containers.
#   bench/deploy/appliance.sh FOLDER [bookworm|trixie]
# Run it as root after ./build.sh test, with debootstrap, systemd-container and openssh-client.
# "maker" has a network and installs the last commit. "kiosk" boots systemd with loopback alone.
set -euo pipefail
mkdir -p "$1"
suite=${2:-bookworm}
work=$(readlink -f "$1")/$suite
cd "$(dirname "$0")/../.."
checkout=$PWD
assets=$(.venv/bin/python -c 'from firmware_app.settings.paths import *; print(Paths.resolve().assets)')
export SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1
nspawn=(systemd-nspawn --quiet --register=no --keep-unit --link-journal=no --console=pipe)

step() { printf '\n== %s\n' "$*"; }
fails() { if "$@"; then echo "This should have failed: $*" && exit 1; fi; }

new_machine() {
    [[ -d $work/base ]] || debootstrap --variant=minbase \
        --include=systemd,systemd-sysv,dbus,python3,sudo,openssh-server,ca-certificates,iproute2 \
        "$suite" "$work/base" >/dev/null
    cp -a "$work/base" "$work/$1"
    chroot "$work/$1" useradd --create-home --password '*' --shell /bin/bash anna
    echo 'anna ALL=(ALL) NOPASSWD: ALL' >"$work/$1/etc/sudoers.d/anna"
    echo "$1" >"$work/$1/etc/hostname"
    echo "127.0.1.1 $1" >>"$work/$1/etc/hosts"
}

on_maker() {
    local mirrors
    mapfile -t mirrors < <(env | grep -E '^(HF_|PIP_CERT|SSL_CERT|https?_proxy)' | sed 's/^/--setenv=/')
    "${nspawn[@]}" -D "$work/maker" --resolv-conf=copy-host "${mirrors[@]}" \
        setpriv --reuid=anna --regid=anna --init-groups env HOME=/home/anna bash -ec "cd; $1" </dev/null
}

make_bundle() {
    if [[ ! -d $work/maker ]]; then
        new_machine maker
        cp /etc/apt/apt.conf.d/99* "$work/maker/etc/apt/apt.conf.d/" 2>/dev/null || true
        cp /etc/ssl/certs/ca-certificates.crt "$work/maker/etc/ssl/certs/"
    fi
    local home=$work/maker/home/anna
    mkdir -p "$home/guidepost" "$home/.local/share/guidepost"
    git archive HEAD | tar -xC "$home/guidepost"
    rm -rf "$home/.local/share/guidepost/assets"
    cp -r "$assets" "$home/.local/share/guidepost/assets" # only to save building them again
    chroot "$work/maker" chown -R anna: /home/anna

    step "A user with sudo installs from a checkout, and bundles what is installed"
    on_maker 'guidepost/build.sh kb alias Kiasma "the Whale"'
    on_maker 'guidepost/build.sh install --location 60.1700,24.9400'
    on_maker 'guidepost ask "where is the Whale" | grep Kiasma'
    on_maker 'guidepost bundle kiosk.run'
    mv "$home/kiosk.run" "$work/"
    on_maker 'du -smc /opt/guidepost /var/lib/guidepost; du -sm guidepost/.venv'
    on_maker 'guidepost uninstall --purge'
}

boot_kiosk() {
    rm -rf "$work/kiosk" "$work"/key*
    new_machine kiosk
    ssh-keygen -q -t ed25519 -N '' -f "$work/key"
    install -D -m 644 "$work/key.pub" "$work/kiosk/home/anna/.ssh/authorized_keys"
    install -D /dev/stdin "$work/kiosk/boot/firmware/config.txt" <<<$'dtparam=audio=on\n[cm5]'
    echo 'console=serial0,115200 console=tty1 rootwait' >"$work/kiosk/boot/firmware/cmdline.txt"
    cp -r "$work/kiosk/boot/firmware" "$work/kiosk/boot/as-it-was"
    "${nspawn[@]}" -D "$work/kiosk" --private-network --boot &>"$work/boot.log" &
    container=$!
    trap 'kill $container; wait' EXIT
    until init=$(pgrep -xP $container systemd) && as_anna true 2>/dev/null; do
        kill -0 $container && sleep 1
    done
}

in_its_network() { nsenter --target "$init" --net "$@"; }
ssh_options=(-F none -i "$work/key" -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR)
as_anna() { in_its_network ssh -n "${ssh_options[@]}" anna@127.0.0.1 "set -e; umask 077; $1"; }
slot() { as_anna 'readlink /opt/guidepost/current'; }
still_serves() {
    [[ $(slot) == "$1" ]]
    as_anna 'systemctl is-active guidepost; guidepost ask "phone of Ateneum" | grep 555
        [ $(ls /opt/guidepost | wc -l) = 2 ]'
}

upgrade_with_a_fault_in() {
    as_anna "sudo rm -rf /var/tmp/new; sudo cp -al /opt/guidepost/current/lib/*/site-packages /var/tmp/new
        sudo sed -i '\$a raise RuntimeError(\"a bad release\")' /var/tmp/new/firmware_app/$1
        sudo PYTHONPATH=/var/tmp/new python3 -BPm firmware_app.cli.launch install 2>&1 | tail -n 3
        exit \${PIPESTATUS[0]}"
}

push() {
    echo "harbour ansible_host=127.0.0.1 location=60.1710,24.9410" >"$work/kiosks.ini"
    (cd "$work" && in_its_network ansible/bin/ansible-playbook -i kiosks.ini -u anna \
        --ssh-common-args "${ssh_options[*]}" \
        -e "bundle=$work/kiosk.run" "$checkout/systemd/fleet.yml" </dev/null 2>&1 | tee push.log | tail -n 6) ||
        grep -q "fault.*microphone" "$work/push.log" # it has none, which the playbook must report
}

[[ -f $work/kiosk.run ]] || make_bundle
boot_kiosk
cp "$work/kiosk.run" "$work/kiosk/home/anna/"

step "It has no network and no PortAudio, and refuses a bundle that was cut short"
as_anna '[ "$(ls /sys/class/net)" = lo ]'
fails as_anna 'dpkg -s libportaudio2 2>/dev/null'
fails as_anna 'head -c 9000000 kiosk.run >cut.run; sudo sh cut.run'

step "The bundle installs it"
as_anna 'sudo sh kiosk.run --location 60.1700,24.9400'
as_anna 'grep spi=on /boot/firmware/config.txt; guidepost config get site.location | grep 60.17'
as_anna 'systemd-analyze security guidepost --threshold=25 | tail -n 1; sudo du -smc /opt/guidepost /var/lib/guidepost'

step "An SSH user and the service share one kiosk"
as_anna 'guidepost kb fix Ateneum phone "+358 9 555 0100"
    for try in $(seq 20); do guidepost press --text "phone of Ateneum" | grep 555 && break; sleep 1; done
    guidepost press --text "phone of Ateneum" | grep 555
    guidepost press --text "who is the mayor of Chicago"
    sudo systemctl restart guidepost
    guidepost log | grep mayor
    sudo -u guidepost guidepost kb alias Kiasma "the Whale"; guidepost kb undo
    guidepost screenshot screen.png; guidepost doctor || true'
fails as_anna 'sudo -u nobody guidepost status'

step "The watchdog replaces a kiosk that hangs"
as_anna 'hung=$(systemctl show -P MainPID guidepost); sudo kill -STOP $hung
    timeout 120 sh -c "while [ -d /proc/$hung ] || ! systemctl -q is-active guidepost; do sleep 1; done"'

step "An upgrade that cannot answer is never switched to"
fails upgrade_with_a_fault_in speech/recogniser.py
still_serves a

step "An upgrade that cannot run is rolled back"
fails upgrade_with_a_fault_in kiosk/loop.py
still_serves a

step "The playbook upgrades it over SSH, collects its status, and changes nothing the second time"
[[ -d $work/ansible ]] || { .venv/bin/uv venv -q "$work/ansible" &&
    .venv/bin/uv pip install -q --system-certs --python "$work/ansible" ansible-core; }
push
still_serves b
grep -o '"state": "[a-z]*"' "$work/status-harbour.json"
as_anna 'guidepost config get site.location | grep 60.171'
push
grep -q changed=0 "$work/push.log"

step "Uninstalling keeps the home, and leaves the boot settings as they were"
as_anna 'guidepost uninstall; diff -r /boot/as-it-was /boot/firmware; ls /var/lib/guidepost/home/sources
    [ ! -e /opt/guidepost ] && [ ! -e /etc/guidepost ] && ! systemctl -q is-active guidepost'
step "All passed"
