# This script is passed as PROMPT_COMMAND. It runs before the first prompt, and installs the hooks.
__rhaiform_prompt() {
    printf '\033]133;D;%s\007\033]7;file://%s\007\033]133;A\007' "$?" "${PWD//\%/%25}"
}
export -n PROMPT_COMMAND INPUTRC
PROMPT_COMMAND=__rhaiform_prompt
# Bash before 4.4 has neither PS0 nor bracketed paste, so it never reports that a command started.
PS0='\033]133;C\007'
bind 'set enable-bracketed-paste on' 2>/dev/null
__rhaiform_prompt
