"""Starts a crashed back end again by a fork, which saves the seconds that its imports take."""

import json
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress


class Worker:
    """A forked process that runs `main`, with pipes as its standard input and output."""

    def __init__(self, main: Callable[[], None]) -> None:
        their_input, requests = os.pipe()
        replies, their_output = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            os.dup2(their_input, 0)
            os.dup2(their_output, 1)
            for end in (their_input, requests, replies, their_output):
                os.close(end)
            try:
                main()
            except Exception:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        os.close(their_input)
        os.close(their_output)
        self.requests = os.fdopen(requests, "wb")
        self.replies = os.fdopen(replies, "rb")
        self.greeting = self.read()

    def read(self) -> bytes:
        """Its next line of the protocol, or nothing if it has ended."""
        for line in self.replies:
            if line.startswith(b"{") and line.endswith(b"\n"):
                return line
            os.write(2, line.lstrip(b"\n"))
        return b""

    def ask(self, request: bytes) -> bytes:
        with suppress(BrokenPipeError):
            self.requests.write(request)
            self.requests.flush()
        return self.read()

    def end(self) -> str:
        """Waits for it, and says how it ended."""
        with suppress(BrokenPipeError):
            self.requests.close()
        self.replies.close()
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        if status < 0:
            return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"it exited with status {status}"


def serve_from_forks(main: Callable[[], None]) -> None:
    """Runs `main`, which serves the protocol. No thread or device may have been started yet."""

    def started() -> Worker:
        worker = Worker(main)
        if not worker.greeting:
            sys.exit(worker.end())
        return worker

    def say(line: bytes) -> None:
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()

    sys.stdout.flush()
    worker = started()
    say(b"\n" + worker.greeting)
    # sys.stdin is left untouched, since each fork reads its own requests through it.
    with os.fdopen(os.dup(0), "rb") as requests:
        for request in requests:
            if reply := worker.ask(request):
                say(reply)
                continue
            crash = {"id": json.loads(request)["id"], "crash": worker.end()}
            say(json.dumps(crash).encode() + b"\n")
            worker = started()
    worker.end()
