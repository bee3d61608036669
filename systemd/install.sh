#!/usr/bin/env bash
# Installs or updates the service from this checkout. `./build.sh install` runs it as root.
set -euo pipefail
umask 022

checkout=$(dirname "$(dirname "$(readlink -f "$0")")")
code=/opt/guidepost
data=/var/lib/guidepost

command -v setfacl >/dev/null || { apt-get -qq update && apt-get -qq install acl; }
id guidepost &>/dev/null || useradd --system --user-group --home-dir $data --shell /usr/sbin/nologin guidepost
for group in audio video gpio; do
    if getent group $group >/dev/null; then usermod --append --groups $group guidepost; fi
done
if [[ -n ${SUDO_USER-} ]]; then usermod --append --groups guidepost "$SUDO_USER"; fi

# The service and the operators share every file, whoever makes it.
install -d -m 2770 -g guidepost $data
setfacl -m default:group:guidepost:rwx $data
printf 'GUIDEPOST_HOME=%s\nGUIDEPOST_ASSETS=%s\n' $data/home $data/assets >/etc/guidepost

if [[ $checkout != "$code" ]]; then
    mkdir -p $code
    for part in build.sh pyproject.toml requirements.txt firmware_app kb models systemd; do
        rm -rf "${code:?}/$part"
        cp -r "$checkout/$part" $code/
    done
fi
# The system's Python, since the service cannot see into anyone's home.
env -u GUIDEPOST_HOME -u GUIDEPOST_ASSETS PYTHON=/usr/bin/python3 $code/build.sh
$code/.venv/bin/python -Im compileall -q $code/firmware_app
ln -sf $code/.venv/bin/guidepost /usr/local/bin/guidepost

install -m 644 $code/systemd/guidepost.service /etc/systemd/system/
systemctl enable guidepost.service
if [[ -d /run/systemd/system ]]; then systemctl restart guidepost.service; fi
echo "Installed. Log in again, then: guidepost config set site.location LAT,LON" >&2
