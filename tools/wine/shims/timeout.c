// `timeout /t SECONDS`, which Wine 8 lacks.
#include <stdlib.h>
#include <windows.h>

int main(int argc, char **argv) {
  if (argc < 3) return 1;
  // Turn Ctrl-C back on, because the shell that started this program ignores it: see cmd.c.
  SetConsoleCtrlHandler(NULL, FALSE);
  Sleep(1000 * atoi(argv[2]));
  return 0;
}
