#!/usr/bin/env bash
# Checks the format and the types of the site's own scripts, and lints them.
set -euo pipefail
cd "$(dirname "$0")"

web=../web/browser-tests
for folder in . $web; do
    [ "$folder/node_modules/.package-lock.json" -nt "$folder/package-lock.json" ] ||
        npm ci --prefix "$folder" --no-audit --no-fund
done
PATH=$PWD/$web/node_modules/.bin:$PATH

scripts=(./*.js benches/*.js libraries sandbox/*.js)
tsc --project tsconfig.json
prettier --config $web/prettierrc.json --log-level warn --check "${scripts[@]}"
(cd .. && eslint --config web/browser-tests/eslint.config.js "${scripts[@]/#/site/}")
