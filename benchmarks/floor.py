"""floor.py DATABASE STATE: the least that a move can cost.

That is a commit to each of the two copies that the box keeps, and a write to each socket.
"""

import socket
import sqlite3
import sys

copies = [sqlite3.connect(sys.argv[1] + end, isolation_level=None) for end in ("", ".mirror")]
for db in copies:
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (m)")
state = sys.argv[2].encode()
event = b"data: %b\n\n" % state
reply = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(state), state)

listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listener.getsockname()[1], flush=True)
phones = []
while True:
    line, _ = listener.accept()
    while (asked := line.recv(65536)).startswith(b"POST"):
        for db in copies:
            db.execute("INSERT INTO log VALUES (?)", (asked[-40:],))
        for phone in phones:
            phone.sendall(event)
        line.sendall(reply)
    if asked:
        phones.append(line)
        line.sendall(event)
