// The least that any client can do for a request: five system calls, spinning on the reply, with
// no JSON built or parsed. Arguments: port, token, method, count.

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    char request[512], reply[65536];
    int length = snprintf(request, sizeof request,
        "{\"protocol\":\"nebula.runtime\",\"version\":1,\"id\":\"r\",\"token\":\"%s\",\"method\":\"%s\"}\n",
        argv[2], argv[3]);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(atoi(argv[1])), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    for (int left = atoi(argv[4]); left > 0; left--) {
        int connection = socket(AF_INET, SOCK_STREAM, 0);
        if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) return 1;
        if (write(connection, request, length) != length) return 1;
        ssize_t received;
        while ((received = recv(connection, reply, sizeof reply, MSG_DONTWAIT)) < 0 && errno == EAGAIN) {}
        if (received <= 0) return 1;
        close(connection);
    }
}
