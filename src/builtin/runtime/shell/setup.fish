# With --no-config, fish 3 also leaves out its own key bindings and bracketed paste.
fish_default_key_bindings
function __rhaiform_paste_on --on-event fish_prompt
    printf '\e[?2004h'
end
function __rhaiform_paste_off --on-event fish_preexec
    printf '\e[?2004l'
end
