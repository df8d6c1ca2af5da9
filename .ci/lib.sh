# Shared by run and full, which source it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# step prints a command and the time so far, then runs it.
step() {
	printf '\n[%4ds] %s\n' "$SECONDS" "$*"
	"$@"
}

# modules lists the folder of every Go module, the root first.
modules() {
	find . -name go.mod -not -path '*/testdata/*' -exec dirname {} \; | sort
}

# A module that holds a file named .slow is tested only by .ci/full.
is_slow() { [[ -e $1/.slow ]]; }
