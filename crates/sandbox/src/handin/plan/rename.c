/* Before Linux 5.19, Landlock refuses to move a file to another folder. This copies it instead. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

int rename(const char *from, const char *to) {
    struct stat file;
    if (renameat(AT_FDCWD, from, AT_FDCWD, to) == 0) return 0;
    if (errno != EXDEV || lstat(from, &file) != 0 || !S_ISREG(file.st_mode)) return -1;

    unlink(to);
    int source = open(from, O_RDONLY | O_CLOEXEC);
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file.st_mode & 0777);
    ssize_t sent = source < 0 || target < 0 ? -1 : 1;
    while (sent > 0) sent = sendfile(target, source, NULL, 1 << 30);
    int error = errno;
    close(source);
    close(target);
    errno = error;
    return sent < 0 ? -1 : unlink(from);
}
