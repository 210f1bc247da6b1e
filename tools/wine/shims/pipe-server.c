// `pipe-server inbound|duplex NAME` takes one message on a named pipe, and prints it with the id of the
// process that sent it. A duplex pipe also replies. It fills no gap in Wine: puppets.rhai sends to it.
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
  if (argc < 3) return 1;
  BOOL is_duplex = strcmp(argv[1], "duplex") == 0;
  HANDLE pipe = CreateNamedPipeA(argv[2], is_duplex ? PIPE_ACCESS_DUPLEX : PIPE_ACCESS_INBOUND,
                                 PIPE_TYPE_BYTE, 1, 4096, 4096, 0, NULL);
  if (pipe == INVALID_HANDLE_VALUE) return 1;
  puts("listening");
  fflush(stdout);

  char message[256] = {0};
  DWORD count;
  ULONG sender = 0;
  ConnectNamedPipe(pipe, NULL);
  GetNamedPipeClientProcessId(pipe, &sender);
  if (!ReadFile(pipe, message, sizeof message - 1, &count, NULL)) return 1;
  if (is_duplex && WriteFile(pipe, "thanks", 6, &count, NULL)) FlushFileBuffers(pipe);
  printf("%s from %lu\n", message, sender);
  return 0;
}
