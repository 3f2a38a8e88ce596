#!/bin/sh
# Adds navalgame to this user's applications menu, and makes it open .navalgame saves.
#     sh install.sh [PATH-OF-THE-PROGRAM]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

program=${1:-}
for candidate in "$here/../navalgame" "$here/../../.venv/bin/navalgame" "$(command -v navalgame || true)"; do
    if [ -z "$program" ] && [ -f "$candidate" ]; then program=$candidate; fi
done
if [ ! -f "$program" ]; then
    echo "cannot find the navalgame program: give its path" >&2
    exit 2
fi
# In the desktop entry's quoted Exec, these characters are escaped twice over, and % is doubled.
quoted=$(realpath -s "$program" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')

icon=$here/navalgame.svg
[ -f "$icon" ] || icon=$here/../../resources/icons/navalgame.svg

mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
{
    grep -v '^Exec=' "$here/navalgame.desktop"
    printf 'Exec="%s" --desktop %%f\n' "$quoted"
} > "$data/applications/navalgame.desktop"
cp "$here/navalgame.xml" "$data/mime/packages/"
cp "$icon" "$data/icons/hicolor/scalable/apps/navalgame.svg"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Added navalgame to the applications menu."
