// Types a terminal's answer to a status query into this console, for conpty.c.
#include <windows.h>

int main(void) {
  HANDLE keyboard = CreateFileA("CONIN$", GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
  INPUT_RECORD keys[4];
  for (int index = 0; index < 4; index++)
    keys[index] = (INPUT_RECORD){KEY_EVENT, .Event.KeyEvent = {.bKeyDown = TRUE,
                                                               .wRepeatCount = 1,
                                                               .uChar.UnicodeChar = L"\033[0n"[index]}};
  DWORD written;
  return !WriteConsoleInputW(keyboard, keys, 4, &written);
}
