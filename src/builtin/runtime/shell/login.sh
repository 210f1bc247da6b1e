#!/bin/sh
# Stands in for the `login` of macOS, which prints before the shell starts and stays above it.
echo 'Last login: Thu Jan  1 00:00:00 on ttys000'
trap : INT QUIT
sleep 0.3
"$@"
exit
