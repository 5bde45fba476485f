"""Runs a Python source once for each request, in a fork that behaves as a new interpreter would.

A request is a line of words in hexadecimal: the input's path, and then the arguments. Whatever this imports
the source would find already loaded, so it imports little.
"""

import gc
import os
import sys

# Imported before the first fork if the source names them. Importing them has no effect that could be missed.
PRELOADED = (
    "array bisect cmath collections copy dataclasses datetime decimal fractions functools heapq itertools "
    "json math numpy operator queue random re statistics string textwrap threading typing"
)


def preload(names: "tuple[str, ...]", folder: str) -> None:
    neighbours = {name.partition(".")[0] for name in os.listdir(folder)}
    before = set(sys.modules)
    for name in set(names) & set(PRELOADED.split()) - neighbours:
        try:
            __import__(name)
        except ImportError:
            pass
    # A file beside the source would have been imported in place of one of these.
    if neighbours & (set(sys.modules) - before):
        for name in set(sys.modules) - before:
            del sys.modules[name]


def status_of(error: BaseException) -> int:
    """Reports an uncaught exception as the interpreter does."""
    if not isinstance(error, SystemExit):
        trace = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 255
    print(error.code, file=sys.stderr)
    return 1


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def finish(main: "dict[str, object]") -> None:
    """Does what the interpreter does on leaving, as far as output could tell."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    flush()
    # Files that were never closed are flushed as they go. Names go last, since destructors use them.
    for name in [name for name, value in main.items() if not isinstance(value, (type, type(sys)))]:
        if name != "__builtins__":
            main[name] = None
    gc.collect()
    flush()


def run(code: "types.CodeType", source: str, words: "list[str]") -> int:
    stdin = os.open(words[0], os.O_RDONLY)
    os.dup2(stdin, 0)
    os.close(stdin)
    # The old object takes its file for a pipe.
    sys.stdin = open(0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False)
    setattr(sys, "__stdin__", sys.stdin)  # noqa: B010 (the name is typed as final)
    sys.argv = [source, *words[1:]]
    # `random` draws a new seed in each fork by itself.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()

    main = type(sys)("__main__")
    vars(main).update(
        __file__=source, __cached__=None, __annotations__={}, __builtins__=sys.modules["builtins"]
    )
    sys.modules["__main__"] = main
    status = 0
    try:
        exec(code, vars(main))
    except BaseException as error:
        status = status_of(error)
    finish(vars(main))
    return status


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def kill_children() -> None:
    """Each death hands us the next generation, until there is none."""
    while has_children():
        with open(f"/proc/self/task/{os.getpid()}/children") as children:
            for child in children.read().split():
                os.kill(int(child), 9)


def serve(marker: str, source: str) -> None:
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec", dont_inherit=True)
    folder = os.path.dirname(source)
    has_folder = sys.path[0] == ""
    del sys.path[:has_folder]
    preload(code.co_names, folder)
    sys.path[:0] = [folder] * has_folder
    # The source's frames lie three deeper than a script's.
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)
    # So that no fork spends time on these objects, or copies their pages.
    getattr(gc, "freeze", gc.collect)()

    with open(os.dup(0), "rb") as requests:
        for request in requests:
            words = [os.fsdecode(bytes.fromhex(word)) for word in request.decode().split(",")]
            child = os.fork()
            if child == 0:
                status = 120
                try:
                    requests.close()
                    status = run(code, source, words)
                finally:
                    os._exit(status)
            _, end, usage = os.wait4(child, 0)
            kill_children()
            status = -os.WTERMSIG(end) if os.WIFSIGNALED(end) else os.WEXITSTATUS(end)
            microseconds = round(1e6 * (usage.ru_utime + usage.ru_stime))
            os.write(2, f"{marker}\n".encode())
            os.write(1, f"{marker}{status} {microseconds} {1024 * usage.ru_maxrss}\n".encode())


TYPE_CHECKING = False
if TYPE_CHECKING:
    import types

# This module's names must outlive its place in `sys.modules`.
ZYGOTE = sys.modules["__main__"]
serve(*sys.argv[1:3])
