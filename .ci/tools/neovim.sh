#!/usr/bin/env bash
# Installs Neovim for the editor tests. Debian's is too old to have vim.lsp.config.
set -euo pipefail

if [ ! -x .tools/neovim/bin/nvim ]; then
  micromamba create --yes --quiet --prefix "$PWD/.tools/neovim" --channel conda-forge 'nvim>=0.11'
fi
mkdir -p .tools/bin
ln -sf ../neovim/bin/nvim .tools/bin/nvim
