// Stands in for Nebula in a package: starts the built-in runtime with the same arguments.
#include <shlwapi.h>
#include <wchar.h>
#include <windows.h>

int main(void) {
  static WCHAR command[32768] = L"rhaiform.exe builtin runtime ";
  wcscat(command, PathGetArgsW(GetCommandLineW()));
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION runtime;
  DWORD code = 1;
  if (CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &runtime)) {
    WaitForSingleObject(runtime.hProcess, INFINITE);
    GetExitCodeProcess(runtime.hProcess, &code);
  }
  return (int)code;
}
