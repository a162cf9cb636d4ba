# Sourced by the scripts that check the project. It says at the end how long each step took.

# No game under test leaves this machine.
export DOWNBEAT_NETWORK=loopback

step_times=

# step NAME COMMAND...
step() {
    local began=$SECONDS
    "${@:2}"
    step_times+=$(printf '%5d s  %s' $((SECONDS - began)) "$1")$'\n'
}

trap 'printf "\n%s" "$step_times" >&2' EXIT
