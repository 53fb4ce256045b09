#!/usr/bin/env bash
# Run ARM Linux Python under qemu, with this checkout installed: tools/arm.sh -m sudoku_harness list
#
# It needs Debian's qemu-user-static and libc6-arm64-cross, and micromamba. The first run sets
# everything up in the folder that ARM_HOME names, .arm by default.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
home=${ARM_HOME:-$checkout/.arm}
packages=$home/lib/python3.11/site-packages

if ! cmp --silent "$checkout/requirements.lock" "$home/installed.lock"; then
  CONDA_OVERRIDE_GLIBC=2.28 micromamba create --quiet --yes --platform linux-aarch64 \
    --prefix "$home" --channel conda-forge python=3.11 libstdcxx
  "$checkout/.venv/bin/python" -m pip --quiet --disable-pip-version-check install \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --python-version 3.11 \
    --only-binary :all: --upgrade --target "$packages" --constraint "$checkout/requirements.lock" \
    "$checkout" pytest hypothesis
  cp "$checkout/requirements.lock" "$home/installed.lock"
fi

# The checkout's source goes before the copy that pip installed.
rm -rf "$packages/sudoku_solvers" "$packages/sudoku_harness"
printf '%s\n' "$checkout/solvers" "$checkout/harness" >"$packages/sudoku_harness.pth"

# This script stands for Python in sys.executable, so that workers start under qemu too.
cat >"$home/bin/emulated" <<SCRIPT
#!/bin/sh
exec qemu-aarch64-static -cpu max,pauth-impdef=on,sve=off -L /usr/aarch64-linux-gnu \\
  -0 "\$0" "$home/bin/python3.11" "\$@"
SCRIPT
chmod +x "$home/bin/emulated"

export NUMBA_CPU_NAME=apple-m1 NUMBA_CPU_FEATURES=+neon
exec "$home/bin/emulated" "$@"
