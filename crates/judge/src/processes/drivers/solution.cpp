// Calls a method of LeetCode's `class Solution` once for each request. protocol.rs has the protocol.
//
// <bits/stdc++.h> and the NIBLICK_ macros come before this text. The source comes last, so that its own macros change
// nothing here.

#include <unistd.h>

using namespace std;

#ifdef NIBLICK_HAS_ListNode
struct ListNode;
#else
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {}
};
#endif

#ifdef NIBLICK_HAS_TreeNode
struct TreeNode;
#else
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode *left = nullptr, TreeNode *right = nullptr) : val(val), left(left), right(right) {}
};
#endif

namespace niblick {

// No problem has so many. Trees may share their branches, so a node that comes again shows no cycle.
const size_t MOST_NODES = 2000000;

struct Value {
    char kind;
    string text;
    vector<Value> items;
};

// A test does not fit the method. That is no fault of the answer.
struct Unfit {};

void require(bool fits) {
    if (!fits) throw Unfit();
}

vector<Value> parse(const string &request) {
    vector<Value> stack;
    istringstream tokens(request);
    for (string token; tokens >> token;) {
        Value value{token[0], token.substr(1), {}};
        if (value.kind == 'l' || value.kind == 'e' || value.kind == 'd') {
            auto start = stack.end() - stol(value.text);
            value.items.assign(make_move_iterator(start), make_move_iterator(stack.end()));
            stack.erase(start, stack.end());
        } else if (value.kind == 's') {
            value.text.clear();
            for (size_t at = 1; at < token.size(); at += 2) value.text += char(stoi(token.substr(at, 2), nullptr, 16));
        }
        stack.push_back(std::move(value));
    }
    return stack;
}

// The places in a node that hold other nodes.
template <class Node> vector<Node **> links(Node *node) {
    if constexpr (is_same_v<Node, TreeNode>) return {&node->left, &node->right};
    else return {&node->next};
}

template <class T> T convert(const Value &value) {
    T result{};
    const string &text = value.text;
    if constexpr (is_same_v<T, bool>) {
        require(value.kind == 'b');
        result = text == "1";
    } else if constexpr (is_same_v<T, char>) {
        require(value.kind == 's' && text.size() == 1);
        result = text[0];
    } else if constexpr (is_same_v<T, string>) {
        require(value.kind == 's');
        result = text;
    } else if constexpr (is_integral_v<T>) {
        require(value.kind == 'i' && from_chars(text.data(), text.data() + text.size(), result).ec == errc());
    } else if constexpr (is_floating_point_v<T>) {
        require(value.kind == 'i' || value.kind == 'f');
        result = strtold(text.c_str(), nullptr);
    } else if constexpr (is_pointer_v<T>) {
        require(value.kind == 'l');
        vector<T> nodes;
        for (auto &item : value.items) {
            nodes.push_back(item.kind == 'n' ? nullptr : new remove_pointer_t<T>(convert<int>(item)));
        }
        size_t child = 1;
        for (T node : nodes) {
            if (!node) continue;
            for (T *link : links(node)) *link = child < nodes.size() ? nodes[child++] : nullptr;
        }
        result = nodes.empty() ? nullptr : nodes[0];
    } else {
        require(value.kind == 'l');
        for (auto &item : value.items) result.push_back(convert<typename T::value_type>(item));
    }
    return result;
}

template <class T> string literal(const T &value) {
    if constexpr (is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (is_same_v<T, char>) {
        return literal(string(1, value));
    } else if constexpr (is_same_v<T, string>) {
        ostringstream text;
        text << quoted(value);
        return text.str();
    } else if constexpr (is_integral_v<T>) {
        return to_string(value);
    } else if constexpr (is_floating_point_v<T>) {
        char text[400];
        return string(text, snprintf(text, sizeof text, "%.12f", double(value)));
    } else if constexpr (is_pointer_v<T>) {
        vector<T> nodes{value};
        for (size_t at = 0; at < nodes.size(); at++) {
            if (at > MOST_NODES) throw length_error("the nodes that it returned form a cycle");
            if (!nodes[at]) continue;
            for (T *link : links(nodes[at])) nodes.push_back(*link);
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        string text;
        for (T node : nodes) text += (text.empty() ? "" : ", ") + (node ? literal(node->val) : "null");
        return "[" + text + "]";
    } else {
        string text;
        for (const auto &item : value) text += (text.empty() ? "" : ", ") + literal<typename T::value_type>(item);
        return "[" + text + "]";
    }
}

// The types of a method's parameters. Their number picks one of several methods with the same name.
template <class... Types> using Parameters = tuple<decay_t<Types>...>;
template <class R, class C, NIBLICK_CLASSES> Parameters<NIBLICK_TYPES> parameters(R (C::*)(NIBLICK_TYPES));
template <class R, class C, NIBLICK_CLASSES> Parameters<NIBLICK_TYPES> parameters(R (C::*)(NIBLICK_TYPES) const);
template <class R, NIBLICK_CLASSES> Parameters<NIBLICK_TYPES> parameters(R (*)(NIBLICK_TYPES));

template <class Class, size_t... Places> string call(const vector<Value> &values, index_sequence<Places...>) {
    using Types = decltype(niblick::parameters(&Class::NIBLICK_METHOD));
    require(values.size() == sizeof...(Places));
    tuple<tuple_element_t<Places, Types>...> arguments{convert<tuple_element_t<Places, Types>>(values[Places])...};
    auto solution = make_unique<Class>();
    auto run = [&] { return solution->NIBLICK_METHOD(get<Places>(arguments)...); };
    if constexpr (is_void_v<decltype(run())>) {
        // It changes its first argument in place.
        run();
        return literal(get<0>(arguments));
    } else {
        return literal(run());
    }
}

// Writes after all that the source has printed.
void send(FILE *stream, const string &text) {
    cout.flush();
    clog.flush();
    fwrite(text.data(), 1, text.size(), stream);
    fflush(stream);
}

template <class Class> int serve(const string &marker) {
    FILE *requests = fdopen(dup(0), "r");
    freopen("/dev/null", "r", stdin);
    send(stdout, "\0niblick:start"s);
    string request;
    for (int letter; (letter = getc(requests)) != EOF;) {
        if (letter != '\n') {
            request += char(letter);
            continue;
        }
        string reply;
        try {
            vector<Value> fields = parse(exchange(request, ""));
            string value = fields.empty() ? "[\"Solution\", 1]" : call<Class>(fields[0].items, make_index_sequence<NIBLICK_ARGUMENTS>());
            reply = "\0niblick:value"s + (value == "false" || value == "0" ? "0" : "1") + value;
        } catch (Unfit) {
            reply = "\0niblick:unfit"s + "the types of its parameters cannot hold these arguments";
        }
        send(stderr, marker + "\n");
        send(stdout, reply + marker + "0\n");
    }
    return 0;
}

}  // namespace niblick

// The source may have a `main` that tries it out.
#define main niblick_unused_main
#include NIBLICK_SOURCE
#undef main

signed main(signed, char **niblick_arguments) { return niblick::serve<Solution>(niblick_arguments[1]); }
