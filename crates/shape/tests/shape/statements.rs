//! Statements in the styles of several sites. All of them are invented.

use std::time::Duration;

use niblick_shape::{Described, Statement, Unreadable};

use crate::owned;

fn described(source: &str, samples: &[&str]) -> Described {
    let statement = Statement::read(source).unwrap();
    let examples = statement.examples.iter().map(|example| example.input.clone());
    let samples = Vec::from_iter(examples.chain(owned(samples)));
    let described = statement.describe(&samples, false).unwrap_or_else(|error| panic!("{error}:\n{source}"));
    assert!(samples.iter().all(|sample| described.shape.fits(sample)));
    assert_eq!(crate::shape(&described.text).to_string(), described.shape.to_string());
    described
}

/// Reads an input section, and checks that all of it was understood.
#[track_caller]
fn assert_reads(input: &str, samples: &[&str], shape: &str) {
    let read = described(&format!("Input\n{input}\nOutput\nPrint the answer."), samples);
    assert_eq!((&*read.shape.to_string(), &read.unread[..], &read.guesses[..]), (shape, &[][..], &[][..]));
}

const BELLS: &str = "n=2..2e5 k=1..n\ndistinct(n, a=-1e9..1e9)\n";

#[test]
fn one_problem_reads_the_same_in_every_markup() {
    let copied = "B. Bells\ntime limit per test2 seconds\nmemory limit per test256 megabytes\ninput\nstandard input\n\
        output\nstandard output\nRing the bells.\n\nInput\nThe first line contains two integers n and k \
        (2≤n≤2⋅105, 1≤k≤n).\n\nThe second line contains n distinct integers a1,a2,…,an (−109≤ai≤109).\n\n\
        Output\nPrint one integer.\n\nExample\nInputCopy\n3 2\n5 -1 7\nOutputCopy\n4\n\nNote\nIt is so.\n";
    let markdown = "# Bells\n\nTime limit: 2 s. Memory limit: 256 MB.\n\n## Input\n\nThe first line contains two \
        integers $n$ and $k$ ($2 \\le n \\le 2 \\cdot 10^5$, $1 \\le k \\le n$).\n\nThe second line contains $n$ **distinct** \
        integers $a_1, \\ldots, a_n$ ($|a_i| \\le 10^9$).\n\n## Output\n\nPrint one integer.\n\n## Sample Input 1\n\n\
        ```\n3 2\n5 -1 7\n```\n\n## Sample Output 1\n\n```\n4\n```\n";
    let html = "<html><title>Input</title><body><div>Time limit: 2000 ms</div><div>Memory limit: 262144 kB</div>\
        <h2>Input</h2><p>The first line contains two integers <i>n</i> and <i>k</i> (2 &le; <i>n</i> &le; \
        2&middot;10<sup>5</sup>, 1 &le; <i>k</i> &le; <i>n</i>).</p><p>The second line contains <i>n</i> distinct \
        integers <i>a</i><sub><i>i</i></sub> (-10<sup>9</sup> &lt;= <i>a</i><sub><i>i</i></sub> &lt;= 10<sup>9</sup>).</p>\
        <h2>Output</h2><p>Print one integer.</p><h3>Sample Input 1</h3><pre>3 2<br>5 -1 7</pre>\
        <h3>Sample Output 1</h3><pre>4\n</pre></body></html>";
    let atcoder = "Time Limit: 2 sec / Memory Limit: 256 MiB\n\nProblem Statement\nRing the bells.\n\nConstraints\n\
        2 ≤ n ≤ 2 × 10^5\n1 ≤ k ≤ n\n-10^9 ≤ a_i ≤ 10^9\nAll a_i are distinct.\nAll values in input are integers.\n\n\
        Input\nInput is given from Standard Input in the following format:\n\nn k\na_1 a_2 … a_n\n\nOutput\nPrint it.\n\n\
        Sample Input 1\nCopy\n3 2\n5 -1 7\nSample Output 1\nCopy\n4\n\nThe second bell is rung first.\n";
    let cses = "Time limit: 2.00 s Memory limit: 256 MB\nRing the bells.\nInput\nThe first input line has two integers n \
        and k.\nThe next line has n distinct integers a_1,a_2,\\ldots,a_n.\nOutput\nPrint one integer.\nConstraints\n\n\
        2 \\le n \\le 2 \\cdot 10^5\n1 \\le k \\le n\n-10^9 \\le a_i \\le 10^9\n\nExample\nInput:\n3 2\n5 -1 7\n\nOutput:\n4\n";
    let saved_on_windows = format!("\u{feff}{}", markdown.replace('\n', "\r\n"));
    for source in [copied, markdown, html, atcoder, cses, &saved_on_windows] {
        let statement = Statement::read(source).unwrap();
        let examples = Vec::from_iter(statement.examples.iter().map(|it| (&*it.input, &*it.output)));
        assert_eq!(examples, [("3 2\n5 -1 7\n", "4\n")], "{source}");
        assert_eq!((statement.time_limit, statement.megabytes), (Some(Duration::from_secs(2)), Some(256)));
        let read = described(source, &[]);
        assert_eq!((&*read.shape.to_string(), read.unread), (BELLS, Vec::new()), "{source}");
        assert_eq!(read.notes.concat().contains("105 as 10^5, 109 as 10^9"), source == copied);
    }
    let kattis = "\\problemname{Bells}\n% Input: to be written\n\\section*{Input}\nThe input consists of:\n\\begin{itemize}\n\
        \\item One line with two integers $n$ and $k$ ($2 \\leq n \\leq 200\\,000$, $1 \\leq k \\leq n$), the number of\n\
        bells and ringers.\n\\item One line with $n$ distinct integers $a$ ($-10^{9} \\leq a \\leq 10^{9}$).\n\
        \\end{itemize}\n\\section*{Output}\nOutput one integer.\n";
    assert_eq!(described(kattis, &["3 2\n5 -1 7\n"]).shape.to_string(), BELLS);
}

#[test]
fn the_usual_promises_are_known() {
    assert_reads("The line contains an integer a (a = -1, 1).", &["1\n"], "choice(\"-1\", \"1\")\n");
    assert_reads("The line contains an integer x in the range -50 ≤ x ≤ 50.", &["1\n"], "x=-50..50\n");
    assert_reads(
        "The first line contains n and q (1 ≤ n, q ≤ 500). Each of the next q lines contains two integers l and r \
         (1 ≤ l ≤ r ≤ n).",
        &["5 2\n1 3\n4 4\n"],
        "n=1..500 q=1..500\nrepeat(q):\n  l=1..n r=l..n\n",
    );
    assert_reads(
        "The only line contains a string s (3 ≤ |s| ≤ 50) of lowercase English letters.",
        &["abca\n"],
        "word(3..50, \"a-z\")\n",
    );
    assert_reads(
        "The only line contains an odd integer n (3 ≤ n ≤ 99).",
        &["5\n"],
        "n=3..99 where n%2 == 1\n",
    );
    assert_reads(
        "The first line contains n (1 ≤ n ≤ 90). The second line contains n integers x_i (0 ≤ x_i ≤ 70), sorted in \
         non-decreasing order.",
        &["3\n1 1 4\n"],
        "n=1..90\nsorted(n, x=0..70)\n",
    );
    assert_reads(
        "The first line contains n (1 ≤ n ≤ 90). The second line contains a permutation p_1, ..., p_n of the numbers \
         from 1 to n.",
        &["3\n2 3 1\n"],
        "n=1..90\npermutation(n)\n",
    );
    assert_reads(
        "The first line contains n (2 ≤ n ≤ 90). Each of the next n - 1 lines contains two integers u and v \
         (1 ≤ u, v ≤ n). It is guaranteed that these edges form a tree.",
        &["4\n1 2\n3 2\n4 1\n"],
        "n=2..90\ntree(n)\n",
    );
    assert_reads(
        "The first line contains the number of test cases t (1 ≤ t ≤ 10^4). The first line of each test case contains n \
         (1 ≤ n ≤ 10^5). The second line of each test case contains n integers b_i (1 ≤ b_i ≤ n). The sum of n over all \
         test cases does not exceed 2·10^5.",
        &["2\n1\n1\n3\n2 2 3\n"],
        "t=1..10000\nrepeat(t) sum(n) <= 2e5:\n  n=1..1e5\n  list(n, b=1..n)\n",
    );
    assert_reads(
        "The first line contains h and w (1 ≤ h, w ≤ 30). Each of the next h lines contains w characters, each \".\" or \"#\".",
        &["2 3\n..#\n#..\n"],
        "h=1..30 w=1..30\nrepeat(h):\n  word(w, \"#.\")\n",
    );
}

#[test]
fn a_diagram_gives_rows_and_grids() {
    let source = "Constraints\n2 ≤ N ≤ 50\n1 ≤ M ≤ 80\n1 ≤ A_i < B_i ≤ N\n\nInput\nInput is given from Standard Input in \
        the following format:\n\nN M\nA_1 B_1\n:\nA_M B_M\n\nOutput\nPrint it.";
    let shape = described(source, &["3 2\n1 2\n1 3\n"]).shape.to_string();
    assert_eq!(shape, "N=2..50 M=1..80\nrepeat(M):\n  A=1..N-1 B=A+1..N\n");
}

#[test]
fn a_functions_arguments_are_named_by_the_examples() {
    let source = "Find the word.\n\nExample 1:\n\nInput: nums = [2,7], s = \"ab\"\nOutput: 1\n\nConstraints:\n\n\
        2 <= nums.length <= 104\n-109 <= nums[i] <= 109\n1 <= s.length <= 20\ns consists of lowercase English letters.\n";
    let statement = Statement::read(source).unwrap();
    assert_eq!(statement.block.as_deref(), Some("Input: nums = [2,7], s = \"ab\"\nOutput: 1\n"));
    let read = statement.describe(&owned(&["[2, 7]\n\"ab\"\n"]), true).unwrap();
    assert_eq!(read.shape.to_string(), "[list(2..10000, nums=-1e9..1e9)]\nstring(1..20, \"a-z\")\n");
}

#[test]
fn what_is_not_understood_is_named() {
    let promise = "It is guaranteed that the bells can be rung in some order.";
    let read = described(&format!("Input\nThe line contains n (1 ≤ n ≤ 9) and k. {promise}"), &["3 70\n"]);
    assert_eq!(read.unread, [promise]);
    let elsewhere =
        described(&format!("Input\nThe line contains n (1 ≤ n ≤ 9).\nOutput\n{promise}"), &["3\n"]);
    assert_eq!(elsewhere.unread, [promise]);
    assert!(read.guesses.concat().contains(" k"), "{:?}", read.guesses);
    assert!(read.text.contains("# 1 <= n <= 9"), "{}", read.text);
}

#[test]
fn a_promise_that_is_half_understood_is_named() {
    let points = "Input\nThe first line contains n (1 ≤ n ≤ 9). Each of the next n lines contains x and y (0 ≤ x, y ≤ 9). It is \
        guaranteed that no two points are the same and no point is at the origin.";
    assert_eq!(described(points, &["2\n1 2\n3 4\n"]).unread.len(), 1);
    let card = "Input\nThe line contains a string c (|c| = 2). Its first character is \"J\" or \"Q\". Its last character is \
        \"S\" or \"D\".";
    assert_eq!(described(card, &["JS\n"]).guesses, ["the form of c"]);
}

#[test]
fn the_samples_overrule_a_reading() {
    let read = described("Input\nThe line contains n (1 ≤ n ≤ 9).", &["12\n"]);
    assert_eq!(read.unread.len(), 1);

    let why = |source: &str, samples: &[&str]| {
        Statement::read(source).unwrap().describe(&owned(samples), false).err()
    };
    assert_eq!(why("Add the numbers.", &["1\n"]), Some(Unreadable::NoInputSection));
    assert_eq!(why("Input\nThe line contains n.", &[]), Some(Unreadable::NoSamples));
    let misfit = why("Input\nThe only line contains an integer n.", &["a b\nc\n1 2 3\nx\n", "?\n"]);
    assert!(matches!(misfit, Some(Unreadable::Misfit(_))), "{misfit:?}");
}

#[test]
fn the_output_section_says_how_to_compare() {
    let read = |output: &str| Statement::read(&format!("Input\nAn integer n.\nOutput\n{output}")).unwrap();
    let plain = read("Print the number of any such bells.");
    assert_eq!((plain.tolerance, plain.ignores_case, plain.several_outputs), (None, false, None));
    assert_eq!(read("The absolute or relative error must not exceed 10^{-6}.").tolerance, Some(1e-6));
    let any_case = read("You can print each letter in any case.");
    assert!(any_case.ignores_case && any_case.several_outputs.is_none());
    let several = "If there are several answers, print any of them.";
    assert_eq!(read(several).several_outputs.as_deref(), Some(several));
}

#[test]
fn a_huge_statement_is_refused() {
    assert!(Statement::read(&"é".repeat(600_000)).unwrap_err().to_string().contains("1 MiB"));
    assert!(
        Statement::read(&format!("Input\n{}", "n ".repeat(9000))).unwrap_err().to_string().contains("16 KiB")
    );
}
