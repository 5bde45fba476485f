//! LeetCode's `class Solution`, in Python and C++.

use serde_json::json;

use crate::Desk;

/// Examples as the site's page gives them.
fn page(examples: &[(&str, &str)]) -> String {
    let example = |(number, (input, output))| {
        format!("Example {number}:\n\nInput: {input}\nOutput: {output}\nExplanation: It is so.\n\n")
    };
    (1..).zip(examples.iter().copied()).map(example).collect()
}

/// A desk with some examples, and with these methods in `a.py` and in `a.cpp`.
fn desk(examples: &[(&str, &str)], python: &str, cpp: &str) -> Desk {
    Desk::with(&[
        ("page.txt", &page(examples)),
        ("a.py", &format!("class Solution:\n  {python}")),
        ("a.cpp", &format!("class Solution {{\npublic:\n{cpp}\n}};")),
    ])
}

#[track_caller]
fn both_pass(examples: &[(&str, &str)], python: &str, cpp: &str) {
    let desk = desk(examples, python, cpp);
    for source in ["a.py", "a.cpp"] {
        let report = desk.report(&format!("judge page.txt {source}"));
        assert_eq!(report["passed"], examples.len(), "{source}: {report}");
    }
}

const PAIRS: [(&str, &str); 2] =
    [("nums = [2,7,11,15], target = 9", "[0,1]"), ("nums = [3,2,4], target = 6", "[1,2]")];

const PYTHON_PAIRS: &str = "def find(self, nums: List[int], target: int) -> List[int]:
    print('debug')
    return next([i, j] for i, j in combinations(range(len(nums)), 2) if self.add(nums[i], nums[j]) == target)
  @cache
  def add(self, a, b):
    return pow(a, 1, 99) + max(b, -inf) + collections.Counter()[0]";

const CPP_PAIRS: &str = "vector<int> find(vector<int>& nums, int target, int start = 0) {
    cout << \"debug\";
    for (int j = 0; j < nums.size(); j++) for (int i = start; i < j; i++) if (nums[i] + nums[j] == target) return {i, j};
    return find(nums);
}
private: vector<int> find(vector<int>& nums) { return {}; }";

#[test]
fn a_method_gets_the_examples_and_the_sites_imports() {
    both_pass(&PAIRS, PYTHON_PAIRS, CPP_PAIRS);
    let desk =
        desk(&PAIRS, &PYTHON_PAIRS.replace("[i, j]", "[0, j]"), &CPP_PAIRS.replace("{i, j}", "{0, j}"));
    for source in ["a.py", "a.cpp"] {
        let report = desk.report(&format!("judge page.txt {source}"));
        let case = &report["counterexample"];
        assert_eq!(
            (&report["failed"], &case["actual"], &case["stderr"]),
            (&json!(1), &json!("[0,2]"), &json!("debug"))
        );
    }
}

#[test]
fn lists_and_trees_of_nodes_are_built_and_written() {
    both_pass(
        &[("lists = [[1,2],[]], root = [1,null,2,3]", "[1,2,null,3]"), ("lists = [], root = []", "[]")],
        "def f(self, lists: List[Optional[ListNode]], root: Optional[TreeNode]) -> Optional[TreeNode]:
    return root and TreeNode(lists[0].next.val - 1, root.right, lists[1])",
        "TreeNode* f(vector<ListNode*>& lists, TreeNode* root) {
    return root ? new TreeNode(lists[0]->next->val - 1, root->right, nullptr) : root; }",
    );
    both_pass(
        &[("head = [1,2,3]", "[2,3]"), ("head = [1]", "[]")],
        "def f(self, node):\n    \"\"\":type node: ListNode\n    :rtype: ListNode\"\"\"\n    return node.next",
        "ListNode* f(ListNode* head) { return head->next; }",
    );
}

#[test]
fn a_method_that_returns_nothing_changes_its_first_argument() {
    both_pass(
        &[(r#"s = ["a","\""], t = "x y""#, r#"["\"","x"]"#), (r#"s = ["b","c"], t = "z""#, r#"["c","z"]"#)],
        "def f(self, s: List[str], t: str) -> None:\n    s[:] = s[1], t[0]",
        "void f(vector<char>& s, const string& t) const { s = {s[1], t[0]}; }",
    );
}

#[test]
fn decimals_booleans_and_long_integers_are_written_as_on_the_site() {
    let examples = [("n = 10000000000, b = true", "3333333333.33333"), ("n = 6, b = false", "6.00000")];
    both_pass(
        &examples,
        "def f(self, n: int, b: bool) -> float:\n    return n / 3 if b else n",
        "static double f(long long n, bool b) { return b ? n / 3.0 : n; }",
    );
}

#[test]
fn a_test_that_does_not_fit_is_no_fault_of_the_answer_and_a_crash_is() {
    let desk = desk(
        &[("root = [1], p = 1", "1"), ("root = [2], p = 2", "2")],
        "def f(self, root: 'TreeNode', p: 'TreeNode'):\n    return p.val",
        "int f(TreeNode* root, TreeNode* p) { return p->val; }",
    );
    for source in ["a.py", "a.cpp"] {
        assert!(
            desk.niblick(&format!("judge page.txt {source}"))
                .refused()
                .contains("cannot be called with `[1], 1`")
        );
    }
    desk.file("page.txt", &page(&[("root = [], p = []", "1"), ("root = [], p = [2]", "2")]));
    for source in ["a.py", "a.cpp"] {
        let report = desk.report(&format!("judge page.txt {source}"));
        assert!(report["verdict"] == "crash" && report["passed"] == 1, "{report}");
        assert!(!report["counterexample"]["stderr"].as_str().unwrap().contains("niblick"), "{report}");
    }
}

#[test]
fn stress_compares_two_solutions() {
    let desk = desk(
        &[("nums = [5,9,2,7]", "9"), ("nums = [1,3]", "3")],
        "def largest(self, nums: List[int]) -> int:\n    return max(nums)",
        "int largest(vector<int>& nums) { return nums.size() > 1 ? *max_element(nums.begin() + 1, nums.end()) : nums[0]; }",
    );
    let report = desk.report("stress a.cpp a.py --like page.txt");
    assert_eq!(
        (&report["verdict"], &report["counterexample"]["input"]),
        (&json!("wrong"), &json!("[2, 1]\n"))
    );
}
