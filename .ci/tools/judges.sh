#!/usr/bin/env bash
# Install the programs that judge each convention's comments in tests/grammars/test_judges.py.
set -euo pipefail

tools="$PWD/.tools"
mkdir -p "$tools/bin"

declare -A packages=(
    [doxygen]=doxygen [gofmt]=golang-go [javadoc]=default-jdk-headless [mcs]=mono-mcs
    [npm]=npm [php]=php-cli [rustdoc]=rustc [sqlite3]=sqlite3 [yard]=yard
)
missing=()
for program in "${!packages[@]}"; do
    command -v "$program" > /dev/null || missing+=("${packages[$program]}")
done
[ -d /usr/share/php/PHPStan/PhpDocParser ] || missing+=(php-phpstan-phpdoc-parser)
if ((${#missing[@]})); then
    apt-get -o DPkg::Lock::Timeout=600 update -qq
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq -y \
        --no-install-recommends "${missing[@]}"
fi

if [ ! -x "$tools/eslint/node_modules/.bin/eslint" ]; then
    npm install --silent --no-audit --no-fund --prefix "$tools/eslint" \
        eslint@9 eslint-plugin-jsdoc@61 eslint-plugin-tsdoc@0.4 @typescript-eslint/parser@8 typescript@5
fi
ln -sf "$tools/eslint/node_modules/.bin/eslint" "$tools/bin/eslint"

# pydoclint needs a fork of docstring-parser that installs under the original's name.
if [ ! -x "$tools/pydoclint/bin/pydoclint" ]; then
    python3 -m venv "$tools/pydoclint"
    "$tools/pydoclint/bin/pip" install --quiet --disable-pip-version-check 'pydoclint==0.12.*'
fi
ln -sf "$tools/pydoclint/bin/pydoclint" "$tools/bin/pydoclint"
