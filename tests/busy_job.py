"""A command that keeps workers busy, with a draft of the output that its argument names.

It prints the id of each worker that answers. On Windows, where Ctrl+C cannot be sent to another
console, it presses that itself.
"""

import ctypes
import os
import sys
import time

from srstylo.cli import main
from srstylo.files import whole_output
from srstylo.parallel import parallel_map


def work(_number):
    time.sleep(0.3)
    return os.getpid()


def job(**_):
    with whole_output(sys.argv[1]) as draft:
        draft.touch()
        for pid in parallel_map(work, range(500), "Working"):
            if pid != os.getpid():
                print(pid, flush=True)
                if os.name == "nt":
                    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
                    time.sleep(30)


if __name__ == "__main__":
    main.srstylo.main = job
    main.main()
