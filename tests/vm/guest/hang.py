"""hang.py THREAD: stops that one thread, as a debugger would, until its process is killed."""

import ctypes
import os
import sys

PTRACE_SEIZE, PTRACE_INTERRUPT, ALL_CHILDREN = 0x4206, 0x4207, 0x40000000

thread = int(sys.argv[1])
for request in (PTRACE_SEIZE, PTRACE_INTERRUPT):
    if ctypes.CDLL(None).ptrace(request, thread, None, None):
        sys.exit(f"Thread {thread} cannot be stopped.")
while os.WIFSTOPPED(os.waitpid(thread, ALL_CHILDREN)[1]):
    pass
