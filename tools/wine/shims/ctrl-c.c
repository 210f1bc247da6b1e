// Presses Ctrl-C in this console, for conpty.c.
#include <windows.h>

int main(void) {
  SetConsoleCtrlHandler(NULL, TRUE);
  HANDLE keyboard = CreateFileA("CONIN$", GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
  INPUT_RECORD key = {KEY_EVENT, .Event.KeyEvent = {.bKeyDown = TRUE,
                                                    .wRepeatCount = 1,
                                                    .wVirtualKeyCode = 'C',
                                                    .uChar.UnicodeChar = 3,
                                                    .dwControlKeyState = LEFT_CTRL_PRESSED}};
  DWORD written;
  return !WriteConsoleInputW(keyboard, &key, 1, &written);
}
