// tree-sitter's grammar of JavaScript, which the search for a shorter answer reads sources with.

import GRAMMAR from "tree-sitter-javascript/tree-sitter-javascript.wasm";
import { Language, Parser, type Tree } from "web-tree-sitter";
import RUNTIME from "web-tree-sitter/tree-sitter.wasm";

/** `web/referee/src/golf.rs` reads these. */
type Node = [
  kind: string,
  depth: number,
  span: number[],
  [isNamed: boolean, isExtra: boolean, isError: boolean],
];

/** Gives a function that lists a source's nodes down to some depth, each before its children. */
export async function loadParser(): Promise<(source: string, mostDepth: number) => Node[]> {
  await Parser.init({ locateFile: () => RUNTIME });
  const parser = new Parser().setLanguage(await Language.load(GRAMMAR));
  return (source, mostDepth) => {
    const tree = parser.parse(source) as Tree;
    const cursor = tree.walk();
    const nodes: Node[] = [];
    const visit = (depth: number) => {
      const { type, startIndex, endIndex, isNamed, isExtra, isError, isMissing } = cursor.currentNode;
      nodes.push([type, depth, [startIndex, endIndex], [isNamed, isExtra, isError || isMissing]]);
      if (depth >= mostDepth || !cursor.gotoFirstChild()) return;
      do visit(depth + 1);
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    };
    visit(0);
    cursor.delete();
    tree.delete();
    return nodes;
  };
}
