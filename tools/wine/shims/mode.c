// `mode con` prints the console's size, and `mode con cols=N lines=N` sets it. Wine has no `mode`.
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
  HANDLE screen = CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
  CONSOLE_SCREEN_BUFFER_INFO now;
  if (!GetConsoleScreenBufferInfo(screen, &now)) return 1;

  COORD size;
  if (argc == 4 && sscanf(argv[2], "cols=%hd", &size.X) && sscanf(argv[3], "lines=%hd", &size.Y)) {
    // The window must fit in the buffer at every step.
    SMALL_RECT least = {0, 0, 0, 0}, whole = {0, 0, size.X - 1, size.Y - 1};
    return !(SetConsoleWindowInfo(screen, TRUE, &least) && SetConsoleScreenBufferSize(screen, size) &&
             SetConsoleWindowInfo(screen, TRUE, &whole));
  }
  printf("\nStatus for device CON:\n    Lines:   %d\n    Columns: %d\n", now.dwSize.Y, now.dwSize.X);
  return 0;
}
