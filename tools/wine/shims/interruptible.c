// Runs a command with Ctrl-C enabled. A command that the shell starts directly ignores it: see
// cmd.c.
#include <process.h>
#include <windows.h>

static BOOL WINAPI ignore(DWORD event) { return event == CTRL_C_EVENT; }

int main(int argc, const char **argv) {
  SetConsoleCtrlHandler(NULL, FALSE);
  SetConsoleCtrlHandler(ignore, TRUE);
  return argc < 2 ? 1 : (int)_spawnvp(_P_WAIT, argv[1], argv + 1);
}
