/* Preloaded into a daemon. While the file $FAIL_SYNC exists, every sync of a path that has its text
   fails, as on a dying card: the bytes have been written, but nobody confirms them. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int descriptor) {
  char link[64], path[4096] = "", part[256] = "";
  FILE *order = fopen(getenv("FAIL_SYNC"), "r");
  if (order) {
    fgets(part, sizeof part, order);
    fclose(order);
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    readlink(link, path, sizeof path - 1);
    if (strstr(path, part)) {
      errno = EIO;
      return -1;
    }
  }
  return syscall(SYS_fsync, descriptor);
}

int fdatasync(int descriptor) { return fsync(descriptor); }
