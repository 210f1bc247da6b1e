// Starts Wine's cmd.exe on this console. If it were started directly in a pseudo-console, it would
// get no standard handles and would exit on Ctrl-C.
#include <windows.h>

static HANDLE open_console(const char *name) {
  SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
  return CreateFileA(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                     &inherited, OPEN_EXISTING, 0, NULL);
}

int main(void) {
  SetConsoleCtrlHandler(NULL, TRUE);
  // The job makes sure that killing this process also kills the shell.
  HANDLE job = CreateJobObjectA(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
      .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());

  HANDLE keyboard = open_console("CONIN$"), screen = open_console("CONOUT$");
  STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = keyboard, .hStdOutput = screen, .hStdError = screen};
  WCHAR command[] = L"C:\\windows\\system32\\cmd.exe /D";
  PROCESS_INFORMATION shell;
  DWORD code = 1;
  // A new process group ignores Ctrl-C.
  if (CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL, NULL, &startup,
                     &shell)) {
    WaitForSingleObject(shell.hProcess, INFINITE);
    GetExitCodeProcess(shell.hProcess, &code);
  }
  return (int)code;
}
