#!/usr/bin/env bash
# The tests and linters of `mvn verify`, side by side. It ends with each test class's time.
set -euo pipefail
cd "$(dirname "$0")/.."

print_times() {
  echo "Seconds of each test class, two at a time:"
  find ./*/target -path '*-reports/*.txt' -exec sed -n 's/.*Time elapsed: \([0-9.]*\) s.* -- in \(.*\)/\1 \2/p' {} + |
    sort -rn | awk '{ printf "%7.1f  %s\n", $1, $2; sum += $1 } END { printf "%7.1f  in all\n", sum }'
  echo "The run took $SECONDS seconds."
}

rm -rf ./*/target/{surefire,failsafe}-reports
mvn -B -ntp -Dquick test-compile

# The Java linters take five times as long as the compiler, and on one core. So the tests do not wait for them, and they
# get whatever time the tests leave. They compile into folders of their own.
status=0
nice mvn -B -ntp test-compile >jobs/target/lint.log 2>&1 &
linting=$!
# All was just compiled. Maven would compile a module again because the one before it has since become a jar.
mvn -B -ntp -Dquick -Dmaven.compiler.useIncrementalCompilation=false verify || status=$?
wait "$linting" || status=$?
cat jobs/target/lint.log
print_times
exit "$status"
