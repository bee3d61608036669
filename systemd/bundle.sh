# Guidepost for @@machine. To install or update a kiosk, with no network:
#   sudo sh THIS-FILE [--location LAT,LON]
set -eu
PATH=/usr/sbin:/usr/bin:/sbin:/bin
fail() { echo "guidepost: $*" >&2 && exit 1; }

[ "$(tail -n +3 "$0" | sha256sum)" = "$sha256  -" ] ||
    fail "$0 is damaged or incomplete. Copy it again."
release=$(. /etc/os-release && echo "${VERSION_CODENAME-}")
python=$(python3 -V 2>/dev/null || echo "no Python.")
machine="$release $(dpkg --print-architecture), ${python%.*}"
[ "$machine" = "@@machine" ] ||
    fail "this bundle is for @@machine, and this machine has $machine. Make one on a machine like this."
[ "$(id -u)" = 0 ] || fail "run this as root: sudo sh $0"

# Not under /tmp, which may be in memory.
folder=$(mktemp -d -p /var/tmp guidepost.XXXXXX)
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' INT TERM
trap '' HUP
echo "Unpacking" >&2
tail -n +@@archive_line "$0" | tar -xz --no-same-owner --warning=no-timestamp -C "$folder" ||
    fail "could not unpack in /var/tmp. Check the free space."

missing=
for deb in $(find "$folder" -path "$folder/debs/*.deb"); do
    status=$(dpkg-query -Wf '${db:Status-Status}' "$(dpkg-deb -f "$deb" Package)" 2>&1) || true
    [ "$status" = installed ] || missing="$missing $deb"
done
if [ -n "$missing" ]; then
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 -o APT::Sandbox::User=root \
        install --no-install-recommends --no-remove $missing </dev/null >/dev/null ||
        fail "could not install the system's libraries."
fi

GUIDEPOST_ASSETS=$folder/assets PYTHONPATH=$folder/packages \
    python3 -BPSm firmware_app.cli.launch install "$@"
exit
