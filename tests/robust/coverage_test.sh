#!/usr/bin/env bash
# Every public function is called in one of the tests of bad arguments.
set -euo pipefail
cd "$(dirname "$0")/../.."

public=$(cat include/cadre/*.h | grep -vE '^ *(#|//)' | tr '\n' ' ' |
    grep -oE 'CADRE_API [^(;]*\(' | grep -oE 'cadre_[a-z0-9_]+\($' | sort -u)
called=$(grep -ohE 'cadre_[a-z0-9_]+\(' tests/robust/*_arguments_test.c | sort -u)
missing=$(comm -23 <(echo "$public") <(echo "$called"))
if [[ $missing ]]; then
    echo "Give these bad arguments in tests/robust/*_arguments_test.c:" >&2
    tr -d '(' <<<"$missing" >&2
    exit 1
fi
echo "$(wc -l <<<"$public") public functions are all called"
