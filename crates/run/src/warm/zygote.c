/* Runs a compiled program once for each request, in a fork that behaves as a new process would.
 *
 * The loader preloads this library, whose function takes the place of the one that starts every C program. So each
 * fork is made after the shared libraries are loaded, and before the program's constructors and its `main`.
 *
 * A request is a line of words in hexadecimal, with commas between them: the input's path, and then the arguments. An
 * empty request runs nothing. Nothing here uses the heap or stdio, so the program finds them untouched.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* The referee sends no longer request. */
enum { MOST_BYTES = 1 << 16 };

static char request[MOST_BYTES + 1];
static char *words[MOST_BYTES + 2];

/* The referee waits for each reply before it sends the next request, so a read never passes the end of a line. */
static size_t read_request(void) {
    size_t length = 0;
    while (length == 0 || request[length - 1] != '\n') {
        ssize_t count = read(0, request + length, MOST_BYTES - length);
        if (count <= 0) _exit(0);
        length += count;
    }
    return length;
}

static int digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

/* Decodes the request in place, and returns the number of its words. */
static int decode_request(void) {
    int count = 0;
    char *from = request, *to = request, end;
    do {
        words[count++] = to;
        for (; *from != ',' && *from != '\n'; from += 2) *to++ = digit(from[0]) << 4 | digit(from[1]);
        end = *from++;
        *to++ = 0;
    } while (end == ',');
    return count;
}

/* Each death hands us the next generation, until there is none. */
static void kill_children(void) {
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped > 0) continue;
        char text[64];
        snprintf(text, sizeof text, "/proc/self/task/%d/children", getpid());
        int list = open(text, O_RDONLY);
        ssize_t length = read(list, text, sizeof text - 1);
        if (length < 0) _exit(1);
        close(list);
        text[length] = 0;
        if (atoi(text) > 0) kill(atoi(text), SIGKILL);
    }
}

static void reply(const char *marker, int end, const struct rusage *usage) {
    int status = WIFSIGNALED(end) ? -WTERMSIG(end) : WEXITSTATUS(end);
    long long seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    long long microseconds = 1000000 * seconds + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    char line[256];
    if (write(2, line, snprintf(line, sizeof line, "%s\n", marker)) < 0) _exit(1);
    int length = snprintf(line, sizeof line, "%s%d %lld %lld\n", marker, status, microseconds, 1024LL * usage->ru_maxrss);
    if (write(1, line, length) < 0) _exit(1);
}

/* Returns only in a fork, with the number of its words. */
static int serve(const char *marker) {
    for (;;) {
        int end = 0;
        struct rusage usage = {0};
        if (read_request() > 1) {
            pid_t child = fork();
            if (child == 0) return decode_request();
            if (child < 0 || wait4(child, &end, 0, &usage) < 0) _exit(1);
            kill_children();
        }
        reply(marker, end, &usage);
    }
}

typedef int start(void *main, int count, char **words, void *init, void *fini, void *loader_fini, void *stack_end);

int __libc_start_main(void *main, int count, char **own_words, void *init, void *fini, void *loader_fini, void *stack_end) {
    struct stat threads;
    /* A fork would lack the threads that a shared library has started. This folder has a link for each, and two more. */
    if (stat("/proc/self/task", &threads) < 0 || threads.st_nlink > 3) _exit(1);
    start *real = (start *)dlsym(RTLD_NEXT, "__libc_start_main");
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    count = serve(own_words[1]);
    int input = open(words[0], O_RDONLY);
    if (input < 0 || dup2(input, 0) < 0) _exit(120);
    close(input);
    words[0] = own_words[0];
    return real(main, count, words, init, fini, loader_fini, stack_end);
}
