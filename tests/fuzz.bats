#!/usr/bin/env bats
load helpers

@test "a seeded round of fuzzing finds no fault in any parser" {
    need_in_ci libfuzzer
    run -0 "$ROOT/scripts/fuzz" 0
    [ "$(grep -c 'no fault' <<<"$output")" = 7 ]
}
