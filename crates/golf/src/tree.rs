//! A source as a tree that shares its unchanged parts with its edits.

use std::hash::BuildHasher;
use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

/// A node with all that is below it.
///
/// It has no comments and no brackets that only group. A list, such as a `block` of statements or the `arguments` of a
/// call, has only its items as children. An expression stands in a block directly. Any other node keeps its tokens.
#[derive(Clone, Debug)]
pub(crate) struct Tree(Rc<Node>);

#[derive(Debug)]
pub(crate) struct Node {
    /// The grammar's name for it. Keywords and signs are of the kind `token`.
    pub kind: &'static str,
    /// A leaf's text.
    pub text: Box<str>,
    pub children: Vec<Tree>,
    /// It is the same for equal trees.
    pub key: u64,
}

/// The indices of the children that lead to a node.
pub(crate) type Path = Vec<usize>;

/// A node, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub tree: &'a Tree,
    pub path: &'a [usize],
    /// The root is its own parent.
    pub parent: &'a Tree,
    /// Its index there.
    pub index: usize,
}

impl Deref for Tree {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Tree {
    pub fn leaf(kind: &'static str, text: &str) -> Self {
        Self(Rc::new(Node {
            kind,
            text: text.into(),
            children: Vec::new(),
            key: FxBuildHasher.hash_one((kind, text)),
        }))
    }

    pub fn token(text: &str) -> Self {
        Self::leaf("token", text)
    }

    pub fn name(text: &str) -> Self {
        Self::leaf("identifier", text)
    }

    pub fn number(text: &str) -> Self {
        Self::leaf("number", text)
    }

    /// A block or a sequence takes in the items of those directly within it.
    pub fn node(kind: &'static str, mut children: Vec<Self>) -> Self {
        let is_nested = |child: &Self| child.kind == "sequence" || child.kind == "block" && kind == "block";
        if matches!(kind, "block" | "sequence") && children.iter().any(is_nested) {
            let items = |child: Self| if is_nested(&child) { child.children.clone() } else { vec![child] };
            children = children.into_iter().flat_map(items).collect();
        }
        if let ("sequence", [only]) = (kind, &children[..]) {
            return only.clone();
        }
        let mix =
            |key: u64, child: &Self| (key.rotate_left(23) ^ child.key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = children.iter().fold(FxBuildHasher.hash_one(kind), mix);
        Self(Rc::new(Node { kind, text: "".into(), children, key }))
    }

    pub fn is_name(&self) -> bool {
        self.kind == "identifier"
    }

    /// Whether it is this token.
    pub fn is(&self, token: &str) -> bool {
        self.kind == "token" && &*self.text == token
    }

    /// The text of its child at an index, or nothing.
    pub fn text_at(&self, index: usize) -> &str {
        self.children.get(index).map_or("", |child| &child.text)
    }

    /// The same node with `count` children from `start` on replaced.
    pub fn spliced(&self, start: usize, count: usize, new: impl IntoIterator<Item = Self>) -> Self {
        let mut children = self.children.clone();
        children.splice(start..start + count, new);
        Self::node(self.kind, children)
    }

    pub fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |tree, &index| &tree.children[index])
    }

    pub fn replaced(&self, path: &[usize], new: &Self) -> Self {
        match path {
            [] => new.clone(),
            [index, rest @ ..] => self.spliced(*index, 1, [self.children[*index].replaced(rest, new)]),
        }
    }

    /// The tree with each outermost node replaced for which `change` gives another.
    pub fn mapped(&self, change: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| match self.children.is_empty() {
            true => self.clone(),
            false => Self::node(self.kind, self.children.iter().map(|child| child.mapped(change)).collect()),
        })
    }

    /// The tree with one part replaced wherever it stands.
    pub fn substituted(&self, old: &Self, new: &Self) -> Self {
        self.mapped(&mut |tree| (tree == old).then(|| new.clone()))
    }

    /// Visits every node, each before its children.
    pub fn walk(&self, visit: &mut impl FnMut(Place)) {
        fn walk(tree: &Tree, parent: &Tree, path: &mut Path, visit: &mut impl FnMut(Place)) {
            visit(Place { tree, path, parent, index: path.last().copied().unwrap_or(0) });
            for (index, child) in tree.children.iter().enumerate() {
                path.push(index);
                walk(child, tree, path, visit);
                path.pop();
            }
        }
        walk(self, self, &mut Path::new(), visit);
    }

    /// The places where a part stands, in the order of the text.
    pub fn find(&self, part: &Self) -> Vec<Path> {
        let mut paths = Vec::new();
        self.walk(&mut |place| paths.extend((place.tree == part).then(|| place.path.to_vec())));
        paths
    }

    pub fn contains(&self, part: &Self) -> bool {
        self == part || self.children.iter().any(|child| child.contains(part))
    }

    /// Its different variables, in the order of the text.
    pub fn names(&self) -> Vec<Self> {
        let mut names = Vec::new();
        self.walk(&mut |place| {
            names.extend(Some(place.tree).filter(|it| it.is_name() && !names.contains(*it)).cloned())
        });
        names
    }

    /// Short names that it does not use.
    pub fn unused_names(&self) -> impl Iterator<Item = Self> + use<> {
        let used = self.names();
        let letters = ('a'..='z').chain('A'..='Z');
        let short = letters.clone().map(String::from).chain(letters.map(|letter| format!("_{letter}")));
        short.map(|name| Self::name(&name)).filter(move |name| !used.contains(name))
    }
}
