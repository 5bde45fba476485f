"""Turns rustdoc's JSON into Rust code that compiles for as long as the API is kept. See scripts/pin-api."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# Where rustdoc names an item by a private module of another crate.
PUBLIC_PATHS = [
    (r"^(core|alloc)::", "std::"),
    (r"^std::(iter|ops|str|io|panic|collections)::.*::(\w+)$", r"std::\1::\2"),
    (r"^serde_core::\w+::", "serde::"),
    (r"^(niblick_\w+)::.*::(\w+)$", r"\1::\2"),
]
# Nobody can rely on these, as only a nightly compiler can name them.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}


def listed(items: Iterable[str]) -> str:
    return ", ".join(items)


class Crate:
    def __init__(self, path: Path) -> None:
        document = json.loads(path.read_text())
        self.items: dict[int, Node] = {int(key): item for key, item in document["index"].items()}
        self.paths = {int(key): "::".join(entry["path"]) for key, entry in document["paths"].items()}
        root = self.items[document["root"]]
        self.exports = dict(self.walk(root, root["name"]))
        self.self_type = "Self"

    def walk(self, module: Node, prefix: str) -> Iterator[tuple[int, str]]:
        """Each item of a module, with the path by which a user names it."""
        for item in map(self.items.__getitem__, module["inner"]["module"]["items"]):
            if use := item["inner"].get("use"):
                yield use["id"], f"{prefix}::{use['name']}"
            elif "module" in item["inner"]:
                yield from self.walk(item, f"{prefix}::{item['name']}")
            else:
                yield item["id"], f"{prefix}::{item['name']}"

    def path(self, path: Node) -> str:
        name = self.paths[path["id"]]
        for private, public in PUBLIC_PATHS:
            name = re.sub(private, public, name)
        return self.exports.get(path["id"], name) + self.arguments(path["args"])

    def arguments(self, arguments: Node | None) -> str:
        if arguments is None:
            return ""
        if call := arguments.get("parenthesized"):
            return f"({listed(map(self.type, call['inputs']))}){self.output(call)}"
        angled = arguments["angle_bracketed"]
        words = [it.get("lifetime") or self.type(it["type"]) for it in angled["args"]]
        for constraint in angled["constraints"]:
            binding = constraint["binding"]
            if "equality" in binding:
                words.append(f"{constraint['name']} = {self.type(binding['equality']['type'])}")
            else:
                words.append(f"{constraint['name']}: {self.bounds(binding['constraint'])}")
        return f"<{listed(words)}>" if words else ""

    def output(self, signature: Node) -> str:
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def type(self, node: Node) -> str:
        [(kind, it)] = node.items()
        match kind:
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return self.self_type if it == "Self" else str(it)
            case "borrowed_ref":
                return f"&{it['lifetime'] or ''} {'mut' * it['is_mutable']} ({self.type(it['type'])})"
            case "tuple":
                return "(" + "".join(self.type(part) + "," for part in it) + ")"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "impl_trait":
                return "impl " + self.bounds(it)
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(bound["trait"]) for bound in it["traits"])
        raise ValueError(f"this script cannot print {node}")

    def bounds(self, bounds: list[Node]) -> str:
        def bound(node: Node) -> str:
            if trait := node.get("trait_bound"):
                return ("?" if trait["modifier"] == "maybe" else "") + self.path(trait["trait"])
            if "use" in node:
                return f"use<{listed(name for it in node['use'] for name in it.values())}>"
            return str(node["outlives"])

        return " + ".join(map(bound, bounds))

    def function(self, generics: list[Node], parameters: str, body: str, output: str = "") -> str:
        """A function with the type parameters and the bounds of an item and of its `impl` block."""
        names, conditions = [], []
        for parameter in (it for group in generics for it in group["params"]):
            kind = parameter["kind"].get("type", {})
            if not kind.get("is_synthetic"):
                names.append(parameter["name"])
                conditions.append(f"{parameter['name']}: {self.bounds(kind.get('bounds', []))}")
        for predicate in (it["bound_predicate"] for group in generics for it in group["where_predicates"]):
            conditions.append(f"{self.type(predicate['type'])}: {self.bounds(predicate['bounds'])}")
        names.sort(key=lambda name: not name.startswith("'"))
        bounded = [condition for condition in conditions if not condition.endswith(": ")]
        return f"fn f<{listed(names)}>({parameters}){output} where {listed(bounded)} {{ {body} }}"

    def value(self, item: Node, path: str, outer: list[Node]) -> str:
        """A use of a function or a constant."""
        [(kind, it)] = item["inner"].items()
        if kind != "function":
            return f"const C: {self.type(it['type'])} = {path};"
        types = [self.type(node) for _, node in it["sig"]["inputs"]]
        # A method's result borrows from `self`, which a free function has to say.
        output = self.output(it["sig"])
        generics = [*outer, it["generics"]]
        if types and it["sig"]["inputs"][0][0] == "self" and types[0].startswith("& "):
            types[0] = "&'this" + types[0][1:]
            output = output.replace("& ", "&'this ").replace("'_", "'this")
            generics.append({"params": [{"name": "'this", "kind": {}}], "where_predicates": []})
        parameters = listed(f"a{index}: {name}" for index, name in enumerate(types))
        call = f"{path}({listed(f'a{index}' for index in range(len(types)))})"
        code = self.function(generics, parameters, call, output)
        return f"const {code}" if it["header"]["is_const"] else code

    def pattern(self, variant: Node, path: str) -> str:
        """A match arm that takes each field of a variant as its type."""
        kind = variant["inner"]["variant"]["kind"]
        ids = [] if kind == "plain" else kind.get("tuple") or kind["struct"]["fields"]
        fields = [self.items[field] for field in ids]
        names = [f"{field['name']}: f{index}" for index, field in enumerate(fields)]
        uses = (f"let _: {self.type(it['inner']['struct_field'])} = f{at};" for at, it in enumerate(fields))
        rest = [".."] * ("non_exhaustive" in variant["attrs"])
        return f"{path}::{variant['name']} {{ {listed(names + rest)} }} => {{ {' '.join(uses)} }}"

    def uses(self, item: Node, path: str) -> Iterator[str]:
        [(kind, it)] = item["inner"].items()
        if kind in ("function", "constant"):
            yield self.value(item, path, [])
            return
        if kind == "enum":
            arms = [self.pattern(self.items[variant], path) for variant in it["variants"]]
            arms += ["_ => {}"] * ("non_exhaustive" in item["attrs"])
            parameters = listed(parameter["name"] for parameter in it["generics"]["params"])
            yield self.function(
                [it["generics"]], f"a: {path}<{parameters}>", f"match a {{ {' '.join(arms)} }}"
            )
        traits = []
        for block in (self.items[block]["inner"]["impl"] for block in it["impls"]):
            self.self_type = self.type(block["for"])
            if block["trait"] is None:
                for member in map(self.items.__getitem__, block["items"]):
                    yield self.value(member, f"<{self.self_type}>::{member['name']}", [block["generics"]])
            elif not (
                block["blanket_impl"] or block["is_negative"] or block["trait"]["path"] in UNSTABLE_TRAITS
            ):
                check = f"{self.self_type}: {self.path(block['trait'])}"
                if block["generics"]["params"]:
                    names = listed(parameter["name"] for parameter in block["generics"]["params"])
                    needs = f"fn needs<{names}>() where {check} {{}}"
                    if not any(it["kind"].get("const") for it in block["generics"]["params"]):
                        yield needs + self.function([block["generics"]], "", f"needs::<{names}>()")
                else:
                    traits.append((self.self_type, self.path(block["trait"])))
        for name in dict(traits):
            yield f"fn f() where {name}: {' + '.join(trait for owner, trait in traits if owner == name)} {{}}"


def main(commit: str, *files: str) -> None:
    print(f"//! The public API at commit {commit}. Made by `scripts/pin-api {commit}`, and never edited.")
    print("#![allow(warnings, clippy::all)]")
    for crate in map(Crate, map(Path, files)):
        for key, path in sorted(crate.exports.items(), key=lambda export: export[1]):
            print(f"use {path} as _;")
            for code in crate.uses(crate.items[key], path) if key in crate.items else []:
                print("#[rustfmt::skip] const _: () = {", re.sub(r" +", " ", code), "};")


if __name__ == "__main__":
    main(*sys.argv[1:])
