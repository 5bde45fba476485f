"""Calls a Python function once for each request. protocol.rs has the protocol.

Python 2 runs this too, so the types are in comments. It imports little, to start quickly.
"""

# ruff: noqa: ANN001, ANN201, F401

import _ast
import binascii
import os
import sys

MYPY = False
if MYPY:
    from typing import Any

MARKER, NAME, MODE = sys.argv[1:]
PATH = os.path.join(os.path.dirname(sys.argv[0]), NAME)
START = b"\0niblick:start"
VALUE = "\0niblick:value"
THROWN = "\0niblick:thrown"
TEXT = type(b"".decode())
INTEGERS = (int, type(1 << 64))
VARIADIC = 4
SCALARS = {"i": int, "f": float, "b": lambda text: text == "1", "n": lambda text: None}

# The arguments of each call since the last restart, if the referee asks for them.
trace = None  # type: list[str] | None


def write(stream, data):  # type: (int, bytes) -> None
    while data:
        data = data[os.write(stream, data) :]


def flush():  # type: () -> None
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()


def restart():  # type: () -> None
    """Disowns what has been printed."""
    flush()
    write(1, START)
    if trace:
        del trace[:]


def apply(function, arguments):  # type: (Any, list[Any]) -> Any
    if trace is not None:
        trace.append(literal(arguments))
    return function(*arguments)


def frozen(value):  # type: (Any) -> Any
    """The value in a form that a set can hold."""
    if isinstance(value, list):
        return tuple(map(frozen, value))
    return frozenset(value) if isinstance(value, set) else value


def parse(request):  # type: (str) -> list[Any]
    stack = []  # type: list[Any]
    for token in request.split():
        kind, text = token[0], token[1:]
        if kind in "led":
            start = len(stack) - int(text)
            items = stack[start:]
            if kind == "d":
                stack[start:] = [dict(zip(map(frozen, items[::2]), items[1::2]))]  # noqa: B905
            else:
                stack[start:] = [items if kind == "l" else set(map(frozen, items))]
        elif kind == "s":
            data = binascii.unhexlify(text)
            stack.append(data.decode() if str is TEXT else data)
        else:
            stack.append(SCALARS[kind](text))  # type: ignore[operator]
    return stack


def literal(value):  # type: (Any) -> str
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, (bool, float)):
        return repr(value)
    if isinstance(value, INTEGERS):
        return str(int(value))
    if isinstance(value, (bytes, bytearray)):
        value = value.decode("utf-8", "replace")
    elif isinstance(value, dict):
        return "{" + ", ".join(literal(key) + ": " + literal(value[key]) for key in value) + "}"
    elif isinstance(value, (set, frozenset)):
        return "set(" + literal(list(value)) + ")"
    elif not isinstance(value, TEXT):
        if hasattr(value, "__iter__"):
            return "[" + ", ".join(map(literal, value)) + "]"
        value = str(value)
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')  # type: str
    return '"' + escaped + '"'


def is_definition(node):  # type: (Any) -> bool
    if isinstance(node, _ast.Expr):
        return not isinstance(node.value, _ast.Call)
    return isinstance(node, (_ast.Import, _ast.ImportFrom, _ast.FunctionDef, _ast.ClassDef, _ast.Assign))


def names(node):  # type: (Any) -> list[str]
    """The variables that some code mentions."""
    if isinstance(node, _ast.Name):
        return [node.id]
    parts = (
        node if isinstance(node, list) else [getattr(node, it, None) for it in getattr(node, "_fields", ())]
    )
    return [name for part in parts for name in names(part)]


def load():  # type: () -> tuple[Any, str, int]
    """Runs the source. Gives the last function that no other calls, its name, and how many there are."""
    with open(PATH, "rb") as file:
        module = compile(file.read(), PATH, "exec", _ast.PyCF_ONLY_AST)  # type: Any
    nodes = module.body
    if MODE == "guess" and not all(map(is_definition, nodes)):
        return None, "", 0
    scope = {"__name__": "answer"}  # type: dict[str, Any]
    # An expression waits for the imports below it.
    waiting = [
        node for node in nodes if isinstance(node, _ast.Expr) and (is_definition(node) or node is nodes[-1])
    ]
    module.body = [node for node in nodes if node not in waiting]
    exec(compile(module, PATH, "exec"), scope)
    found = []  # type: list[tuple[tuple[bool, bool, int], Any, str]]
    for node in reversed(nodes):
        name = defined_name(node)
        value = (
            eval(compile(_ast.Expression(node.value), PATH, "eval"), scope)
            if node in waiting
            else scope.get(name)
        )
        if callable(value):
            is_called = len(nodes) > 1 and name in names([other for other in nodes if other is not node])
            # What is imported counts only if the source has no function of its own.
            found.append(((isinstance(node, _ast.ImportFrom), is_called, len(found)), value, name))
    if not found:
        return None, "", 0
    own = {id(it[1]) for it in found if not it[0][0] and hasattr(it[1], "__code__")}
    _, value, name = min(found)
    return value, name, len(own | {id(value)})


def defined_name(node):  # type: (Any) -> str
    if isinstance(node, _ast.ImportFrom):
        return node.names[-1].asname or node.names[-1].name
    if isinstance(node, _ast.Assign):
        return getattr(node.targets[0], "id", "")
    return node.name if isinstance(node, _ast.FunctionDef) else ""


def arity(function):  # type: (Any) -> tuple[int, float]
    """The fewest and the most arguments that it takes."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    if code is None or hasattr(function, "__self__"):
        return 1, float("inf")
    defaults = getattr(function, "__wrapped__", function).__defaults__ or ()
    return code.co_argcount - len(defaults), float("inf") if code.co_flags & VARIADIC else code.co_argcount


def curry(function, arguments):  # type: (Any, list[Any]) -> tuple[Any, bool]
    """Gives each function in turn the arguments that it needs, and tells whether they all found one."""
    while arguments and callable(function):
        count = max(1, arity(function)[0])
        function, arguments = apply(function, arguments[:count]), arguments[count:]
    return function, not arguments


def call(function, arguments, parts, varies):  # type: (Any, list[Any], list[Any], bool) -> Any
    fewest, most = arity(function)
    if fewest == len(parts) > 1 or (varies and (fewest > 1 or (fewest == 0 and most > 1))):
        arguments = parts
    elif fewest == 0 and most == float("inf") and len(arguments) == 1 and isinstance(arguments[0], list):
        arguments = arguments[0]
    if len(arguments) <= most:
        try:
            value = apply(function, arguments)
        except TypeError:
            # A built-in function does not tell what it takes.
            if hasattr(function, "__code__") or len(arguments) < 2 > len(parts):
                raise
            restart()
            return apply(function, parts or [arguments])
        if not callable(value):
            return value
        restart()
        return curry(function, parts or arguments)[0]
    try:
        value, is_curried = curry(function, arguments)
        if is_curried:
            return value
    except Exception:
        if most != 1 or is_known_to_curry(function, arguments):
            raise
    restart()
    return apply(function, [arguments] if most == 1 else arguments)


def is_known_to_curry(function, arguments):  # type: (Any, list[Any]) -> bool
    try:
        return callable(function(arguments[0]))
    except Exception:
        return False


def complaint():  # type: () -> tuple[str, str]
    """The error in hand as a reply, and as a traceback without the frames of our own files."""
    import traceback

    kind, error, trace = sys.exc_info()
    while trace and os.path.basename(trace.tb_frame.f_code.co_filename).startswith("niblick_"):
        trace = trace.tb_next
    lines = [frame[1] for frame in traceback.extract_tb(trace) if frame[0] == PATH]
    line = lines[-1] if lines else getattr(error, "lineno", 0)
    reply = THROWN + str(line or 0) + " " + traceback.format_exception_only(kind, error)[-1]
    return reply, "".join(traceback.format_exception(kind, error, trace))


def answer(function, request):  # type: (Any, str) -> str
    global trace
    arguments, parts, varies, _, traces, in_place, take = parse(request)
    trace = [] if traces else None
    value = call(function, arguments, parts, varies)
    is_iterator = hasattr(value, "__next__") or hasattr(value, "next")
    if trace is not None:
        return VALUE + "1[" + ", ".join([str(int(is_iterator))] + trace) + "]"  # noqa: RUF005
    if in_place is not None:
        value = arguments[in_place]
    elif take is not None:
        value = [item for _, item in zip(range(take), value)]  # noqa: B905
    elif is_iterator:
        value = list(value)
    if value is None:
        return ""
    # An iterator is truthy even if it is empty.
    is_truthy = is_iterator or getattr(value, "size", 1) != 1 or bool(value)
    return VALUE + str(int(is_truthy)) + literal(value)


def encode(text):  # type: (Any) -> bytes
    return text if isinstance(text, bytes) else text.encode("utf-8", "replace")


def main():  # type: () -> None
    requests = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.argv = [PATH]
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)
    getattr(sys, "set_int_max_str_digits", int)(0)
    function, name, count, failure = None, "", 0, ("", "")
    try:
        function, name, count = load()
    except BaseException:
        failure = complaint()
    restart()
    for request in iter(requests.readline, ""):
        (value, message), status = failure, 1 if failure[0] else 3 if function is None else 0
        try:
            if status == 0:
                value = answer(function, request) if request.strip() else VALUE + "1" + literal([name, count])
        except SystemExit:
            pass
        except BaseException:
            (value, message), status = complaint(), 1
        flush()
        write(2, encode(message + MARKER + "\n"))
        write(1, encode(value + MARKER + str(status) + "\n"))


if __name__ == "__main__":
    main()
