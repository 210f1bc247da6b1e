#!/bin/sh
# Imitates the `login` of macOS, which prints a greeting and then stays as the shell's parent.
echo 'Last login: Thu Jan  1 00:00:00 on ttys000'
trap : INT QUIT
sleep 0.3
"$@"
exit
