#!/usr/bin/env bash
# Run Windows Python under Wine, with this checkout installed: tools/wine.sh -m pytest tests/cli
#
# It needs Debian's wine and wine64, and micromamba. The first run sets everything up in the folder
# that WINE_HOME names, .wine by default.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
home=${WINE_HOME:-$checkout/.wine}
python=$home/python packages=$home/python/Lib/site-packages
pip=("$checkout/.venv/bin/python" -m pip --quiet --disable-pip-version-check)

# NumPy needs the ucrtbase that comes with this Python, and not Wine's own. Wine's desktop, if a
# command started it, would inherit that command's pipes and keep them open. Its debugger would
# hold on to a process that has crashed.
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;explorer.exe,winedbg.exe='
export LC_ALL=C.UTF-8 # Wine names files in this encoding.

run() {
  local path
  path=$(winepath --windows "$home/venv/Scripts" "$python" "$python/Library/bin" | paste -sd ';')
  # Under Wine, Python starts only if its standard streams are pipes.
  true | WINEPATH=$path wine "$@" 2>&1 | cat
}

if ! cmp --silent "$checkout/requirements.lock" "$home/installed.lock"; then
  # From 3.12, Python's `platform` module calls a function that Wine 8 lacks.
  CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --platform win-64 --prefix "$python" \
    --channel conda-forge python=3.11
  # pip would read the lock's markers as this machine's, and leave out what Windows needs.
  sed "s/ ; sys_platform == 'win32'//" "$checkout/requirements.lock" >"$home/requirements.txt"
  "${pip[@]}" install --platform win_amd64 --python-version 3.11.9 --only-binary :all: --no-deps \
    --upgrade --target "$packages" --requirement "$home/requirements.txt"
  wine winecfg -v win10
  cp "$checkout/requirements.lock" "$home/installed.lock"
fi

# Users run it from a venv, whose python.exe is only a launcher of the real one.
[ -d "$home/venv" ] || run "$python/python.exe" -m venv --system-site-packages "$home/venv"

# An editable install: the metadata of the one in .venv, and the source folders on the path.
cp -r "$checkout"/.venv/lib/python*/site-packages/sudoku_harness-*.dist-info "$packages"
winepath --windows "$checkout/solvers" "$checkout/harness" >"$packages/sudoku_harness.pth"

run "$home/venv/Scripts/python.exe" "$@"
