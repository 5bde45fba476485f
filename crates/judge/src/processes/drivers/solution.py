"""Calls a method of LeetCode's `class Solution` as the site does. driver.py loads this as its function."""

import collections
import contextlib
import importlib
import inspect
import os
import re
import sys
from typing import Any, NoReturn

# The site imports these, and all their names. A later one hides an earlier one's names.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins"
)
UNFIT = b"\0niblick:unfit"

# No problem has so many. Trees may share their branches, so a node that comes again shows no cycle.
MOST_NODES = 2_000_000


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


def refuse(reason: str) -> NoReturn:
    """Ends a call whose test does not fit the method. That is no fault of the answer."""
    os.write(1, UNFIT + reason.encode())
    sys.exit()


def written(value: Any) -> Any:
    """A value with its nodes as the lists that the site shows."""
    if isinstance(value, (list, tuple)):
        return [written(item) for item in value]
    if not hasattr(value, "val"):
        return value
    links = ["left", "right"] if hasattr(value, "left") else ["next"]
    values, waiting = [], collections.deque([value])
    while waiting:
        node = waiting.popleft()
        values.append(node and node.val)
        waiting.extend(getattr(node, link) for link in links if node)
        if len(values) > MOST_NODES:
            raise ValueError("the nodes that it returned form a cycle")
    while values and values[-1] is None:
        values.pop()
    return values


class Caller:
    def __init__(self, file: str, method: str) -> None:
        self.scope: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
        modules = {name: importlib.import_module(name) for name in MODULES.split()}
        with contextlib.suppress(ImportError):
            modules["sortedcontainers"] = importlib.import_module("sortedcontainers")
        for name in modules:
            exec(f"from {name} import *", self.scope)
        self.scope.update(modules, __name__="solution")
        sys.setrecursionlimit(550_000)
        path = os.path.join(os.path.dirname(sys.argv[0]), file)
        with open(path, "rb") as source:
            self.text = source.read()
        exec(compile(self.text, path, "exec"), self.scope)
        self.method = method

    def call(self, *arguments: Any) -> Any:
        method = getattr(self.scope["Solution"](), self.method)
        signature = inspect.signature(method)
        try:
            named = signature.bind(*arguments).arguments
        except TypeError:
            refuse(f"`{self.method}` does not take {len(arguments)} arguments")

        def kind(annotation: Any, label: str) -> str:
            """The name of a type. The site's older template has that in the docstring."""
            if annotation is not signature.empty:
                return str(annotation)
            stated = re.search(f":{label}: *(.*)", method.__doc__ or "")
            return stated[1] if stated else ""

        kinds = {name: kind(signature.parameters[name].annotation, f"type {name}") for name in named}
        values = [self.read(value, kinds[name] or self.usual_kind(name)) for name, value in named.items()]
        result, returns = method(*values), kind(signature.return_annotation, "rtype")
        if returns.startswith(("None", "void")) and "Node" not in returns:
            # It changes its first argument in place.
            result, returns = values[0], next(iter(kinds.values()))
        return [] if result is None and "Node" in returns else written(result)

    def usual_kind(self, name: str) -> str:
        """The type of a parameter for which none is stated."""
        if name.startswith("root") and b".left" in self.text:
            return "TreeNode"
        return "ListNode" if name.startswith("head") and b".next" in self.text else ""

    def read(self, value: Any, kind: str) -> Any:
        """An argument, with the nodes that its type asks for."""
        if "Node" not in kind:
            return value
        if not isinstance(value, list) or not re.search("ListNode|TreeNode", kind):
            refuse("a node can only be a ListNode or a TreeNode that is given as a list")
        items = re.search(r"\b[Ll]ist\[(.*)\]", kind)
        if items:
            return [self.read(item, items[1]) for item in value]
        is_tree = "TreeNode" in kind
        make = self.scope["TreeNode" if is_tree else "ListNode"]
        nodes = [None if item is None else make(item) for item in value]
        children = iter(nodes[1:])
        for node in filter(None, nodes):
            for link in ["left", "right"] if is_tree else ["next"]:
                setattr(node, link, next(children, None))
        return nodes[0] if nodes else None
