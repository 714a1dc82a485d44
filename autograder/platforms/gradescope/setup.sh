#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
[ -f "$source/requirements.txt" ] || source=/autograder/source
prefix=/opt/overfit
umask 022

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates libgomp1 libseccomp2 python3 python3-venv

# The image's Python is too old for the libraries, and Gradescope's harness needs it as it is.
# It only fetches ours, from conda-forge, to a place that an unprivileged user can read.
work=$(mktemp -d)
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --no-cache-dir "py-rattler==0.30.0"
RATTLER_CACHE_DIR="$work/cache" "$work/venv/bin/python" "$source/fetch_python.py" \
    "$(cat "$source/python-version.txt")" "$prefix" "$work/cache"
rm -rf "$work"
"$prefix/bin/python" -m pip install --no-cache-dir --root-user-action ignore -r "$source/requirements.txt"
"$prefix/bin/python" -m compileall -q "$source/autograder" "$source/overfit_utils"

id overfit-student >/dev/null 2>&1 ||
    useradd --system --no-create-home --shell /usr/sbin/nologin overfit-student
chmod 700 "$source"

PYTHONPATH="$source" "$prefix/bin/python" -P -m autograder.platforms.gradescope self-test "$source"
