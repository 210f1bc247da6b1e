// `timeout /t SECONDS`, which Wine 8 lacks.
#include <stdlib.h>
#include <windows.h>

int main(int argc, char **argv) {
  if (argc < 3) return 1;
  // Unlike the shell that started it (see cmd.c), it ends at Ctrl-C.
  SetConsoleCtrlHandler(NULL, FALSE);
  Sleep(1000 * atoi(argv[2]));
  return 0;
}
