"""Drops a file on an X11 window, as a file manager does: drop.py WINDOW_ID PATH."""

import signal
import sys
from pathlib import Path

from Xlib import X, display
from Xlib.protocol import event

XDND_VERSION = 5


def drop(window_id: int, path: Path) -> None:
    server = display.Display()
    atom = server.intern_atom
    target = server.create_resource_object("window", window_id)
    source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def send(name: str, *values: int) -> None:
        data = (32, [source.id, *values, 0, 0, 0, 0][:5])
        target.send_event(event.ClientMessage(window=target, client_type=atom(name), data=data))

    send("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"))
    send("XdndPosition", 0, 0, X.CurrentTime, atom("XdndActionCopy"))
    while True:
        got = server.next_event()
        if got.type == X.SelectionRequest:
            uri = path.absolute().as_uri() + "\r\n"
            got.requestor.change_property(got.property, got.target, 8, uri.encode())
            fields = ("time", "requestor", "selection", "target", "property")
            answer = event.SelectionNotify(**{name: getattr(got, name) for name in fields})
            got.requestor.send_event(answer)
        elif got.type == X.ClientMessage and got.client_type == atom("XdndStatus"):
            send("XdndDrop", 0, X.CurrentTime)
        elif got.type == X.ClientMessage and got.client_type == atom("XdndFinished"):
            return


if __name__ == "__main__":
    signal.alarm(60)
    drop(int(sys.argv[1]), Path(sys.argv[2]))
