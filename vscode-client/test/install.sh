#!/usr/bin/env bash
# Installs what the VS Code suite drives: code-server, which is VS Code in a browser, and Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ ! -d .tools/code-server/share/code-server ]; then
  micromamba create --yes --quiet --prefix "$PWD/.tools/code-server" --channel conda-forge code-server
fi
if ! command -v chromium >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq -o DPkg::Lock::Timeout=600 chromium fonts-dejavu-core
fi
