# Read as .zshrc in place of the user's. Marks commands (OSC 133) and reports the folder (OSC 7).
unset HISTFILE
bindkey -e
precmd() {
    printf '\033]133;D;%s\007\033]7;file://%s\007\033]133;A\007' "$?" "${PWD//\%/%25}"
}
preexec() {
    printf '\033]133;C\007'
}
