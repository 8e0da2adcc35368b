import os
import sys
from argparse import Namespace


def main(_arguments: Namespace) -> int:
    # The protocol gets descriptors of its own. Libraries that print then reach the log, and no child reads our input.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    # A request changes hands between threads several times, and would wait 5 ms at each for one that is busy.
    sys.setswitchinterval(0.001)

    from multilo_ls.server.connection import Connection

    # At once, since threads that watch folders or wait for a keyring would hold up an ordinary exit.
    os._exit(Connection().serve(requests, replies))
