// portable-pty prefers a conpty.dll to the system's pseudo-consoles. This one wraps Wine's, to work
// around four problems: Wine's console host exits on portable-pty's flags, exits on Ctrl-C, drops the
// answer to a status query, and cannot be resized from outside.
#define _WIN32_WINNT 0x0A00
#define NTDDI_VERSION 0x0A000006
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static BOOL run_inside(HPCON console, char *command) {
  void *attributes[32];
  SIZE_T room = sizeof attributes;
  STARTUPINFOEXA startup = {.StartupInfo.cb = sizeof startup, .lpAttributeList = (void *)attributes};
  PROCESS_INFORMATION started;
  if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &room) ||
      !UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE,
                                 console, sizeof console, NULL, NULL) ||
      !CreateProcessA(NULL, command, NULL, NULL, FALSE, EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                      &startup.StartupInfo, &started))
    return FALSE;
  WaitForSingleObject(started.hProcess, INFINITE);
  return CloseHandle(started.hProcess) && CloseHandle(started.hThread);
}

struct keyboard {
  HANDLE from_terminal, to_host;
  HPCON console;
};

// Forwards input to the console host. For Ctrl-C and for the answer to a status query, it runs a
// program inside the console that types them instead.
static DWORD WINAPI forward(void *argument) {
  struct keyboard *keys = argument;
  char bytes[4096], ctrl_c[] = "ctrl-c.exe", status_answer[] = "status-answer.exe";
  DWORD count, written;
  while (ReadFile(keys->from_terminal, bytes, sizeof bytes, &count, NULL)) {
    char *unsent = bytes, *end = bytes + count;
    for (char *at = bytes; at < end; at++) {
      BOOL is_answer = end - at >= 4 && memcmp(at, "\033[0n", 4) == 0;
      if (!is_answer && *at != 3) continue;
      if (at > unsent) WriteFile(keys->to_host, unsent, at - unsent, &written, NULL);
      run_inside(keys->console, is_answer ? status_answer : ctrl_c);
      unsent = at + (is_answer ? 4 : 1);
    }
    if (end > unsent) WriteFile(keys->to_host, unsent, end - unsent, &written, NULL);
  }
  CloseHandle(keys->from_terminal);
  CloseHandle(keys->to_host);
  free(keys);
  return 0;
}

// conpty.def exports these three under the system's names.
HRESULT WINAPI create(COORD size, HANDLE input, HANDLE output, DWORD flags, HPCON *console) {
  (void)flags;
  struct keyboard *keys = malloc(sizeof *keys);
  HANDLE self = GetCurrentProcess(), host_input;
  if (!DuplicateHandle(self, input, self, &keys->from_terminal, 0, FALSE, DUPLICATE_SAME_ACCESS) ||
      !CreatePipe(&host_input, &keys->to_host, NULL, 0) ||
      FAILED(CreatePseudoConsole(size, host_input, output, 0, console)))
    return E_FAIL;
  keys->console = *console;
  CloseHandle(host_input);
  return CloseHandle(CreateThread(NULL, 0, forward, keys, 0, NULL)) ? S_OK : E_FAIL;
}

HRESULT WINAPI resize(HPCON console, COORD size) {
  char command[64];
  snprintf(command, sizeof command, "mode.exe con cols=%d lines=%d", size.X, size.Y);
  return run_inside(console, command) ? S_OK : E_FAIL;
}

void WINAPI finish(HPCON console) { ClosePseudoConsole(console); }
