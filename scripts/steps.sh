# Sourced by the scripts that check the project. It says at the end how long each step took.

step_times=

# step NAME COMMAND...
step() {
    local began=$SECONDS
    "${@:2}"
    step_times+=$(printf '%5d s  %s' $((SECONDS - began)) "$1")$'\n'
}

trap 'printf "\n%s" "$step_times" >&2' EXIT
