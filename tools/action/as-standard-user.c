// as-standard-user PROGRAM ARG...: runs a program without elevation, and exits as it does.
//
// The user stays the same, so the profile, TEMP and the checkout stay writable.
// Build it with: gcc -o as-standard-user.exe as-standard-user.c -lshlwapi
#include <shlwapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define MUST(call) \
  if (!(call)) fprintf(stderr, "as-standard-user: error %lu in %s\n", GetLastError(), #call), exit(2)

union sid {
  SID header;
  BYTE bytes[SECURITY_MAX_SID_SIZE];
};

static PSID well_known(WELL_KNOWN_SID_TYPE kind, union sid *sid) {
  MUST(CreateWellKnownSid(kind, NULL, sid, &(DWORD){sizeof *sid}));
  return sid;
}

static void lower_integrity(HANDLE token) {
  union sid medium;
  TOKEN_MANDATORY_LABEL label = {{well_known(WinMediumLabelSid, &medium), SE_GROUP_INTEGRITY}};
  MUST(SetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label + sizeof medium));
}

// By default only administrators can open the objects that an administrator creates, so without
// this the program could not even use its own pipes.
static void open_new_objects_to_user(HANDLE token) {
  struct { TOKEN_USER header; union sid sid; } user;
  struct { ACL header; BYTE entries[512]; } list;
  union sid system;
  MUST(GetTokenInformation(token, TokenUser, &user, sizeof user, &(DWORD){0}));
  MUST(InitializeAcl(&list.header, sizeof list, ACL_REVISION));
  MUST(AddAccessAllowedAce(&list.header, ACL_REVISION, GENERIC_ALL, user.header.User.Sid));
  MUST(AddAccessAllowedAce(&list.header, ACL_REVISION, GENERIC_ALL, well_known(WinLocalSystemSid, &system)));
  TOKEN_DEFAULT_DACL access = {&list.header};
  MUST(SetTokenInformation(token, TokenDefaultDacl, &access, sizeof access));
}

int main(void) {
  HANDLE own, standard;
  DWORD rights = TOKEN_QUERY | TOKEN_DUPLICATE | TOKEN_ASSIGN_PRIMARY | TOKEN_ADJUST_DEFAULT;
  MUST(OpenProcessToken(GetCurrentProcess(), rights, &own));
  MUST(CreateRestrictedToken(own, LUA_TOKEN, 0, NULL, 0, NULL, 0, NULL, &standard));
  lower_integrity(standard);
  open_new_objects_to_user(standard);

  STARTUPINFOW startup = {.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  WCHAR *command = PathGetArgsW(GetCommandLineW());
  PROCESS_INFORMATION program;
  DWORD code;
  MUST(CreateProcessAsUserW(standard, NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &program));
  WaitForSingleObject(program.hProcess, INFINITE);
  MUST(GetExitCodeProcess(program.hProcess, &code));
  return (int)code;
}
