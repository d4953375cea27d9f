"""The evaluator gives the same values as real Bazel."""

import re
import unittest

import support

PRELUDE = '''
load("@bazel_skylib//lib:collections.bzl", "collections")
load("@bazel_skylib//lib:dicts.bzl", "dicts")
load("@bazel_skylib//lib:paths.bzl", "paths")
load("@bazel_skylib//lib:selects.bzl", "selects")
load("@bazel_skylib//lib:types.bzl", "types")

def bind(a, b = 2, *rest, c = 3, **more):
    return a, b, rest, c, more

def loops():
    seen = []
    for i, (a, b) in enumerate([(1, 2), (3, 4), (5, 6), (7, 8)]):
        if i == 1:
            continue
        elif a > 5:
            break
        seen += [a + b]
    return seen

def changes():
    a = [3, 1]
    b = a
    b += [2]
    a.insert(-1, 9); a.extend((4, 5)); a.remove(1)
    d = {str(i): i for i in range(20)}
    d["3"] *= 5
    d.update({"x": 1}, y = 2); d.setdefault("x", 7); d.pop("0")
    return b, a.pop(), a.pop(0), a.index(2), d.popitem(), d["3"], d.get("0"), d.keys()[-3:]

def closures():
    n = 1
    def add(m):
        return [n + m + k for k in range(2)]
    n = 10
    return add(5), [f(1) for f in [lambda x, i = i: x + i for i in range(2)]]
'''
EXPRESSIONS = r'''
bind(1), bind(1, 5, 6, c = 7, d = 8), bind(*[1, 2, 3], **{"e": 4})
loops(), changes(), closures()
1 + 2 * 3 - -4, 7 // 2, -7 // 2, -7 % 3, 7 % -3, 1 << 4 | 3 & 6 ^ 1, ~5, 0x1f, 0o17, -9 >> 1
1 < 2, "a" >= "b", [1, 2] < [1, 3], (1,) == (1,), [1] == (1,), 1 == True, {1: 2} == {1: 2}
not 1 in [1], 2 not in (1,), "b" in "abc", 1 in {1: 0}, 0 or "x", [] and 1, 1 if "" else 2
[1] * 2, 2 * "ab", (1,) + (2,), {1: 2, 3: 4} | {1: 5}, "ab" * -1
"abcde"[1:-1], "abcde"[::-2], "abc"[-1], [1, 2, 3][5:], [1, 2, 3][2:0:-1], (1, 2, 3)[-9:2]
"%s %r %d %x%%" % ("a", "b", 3, 255), "%s" % [1, "a"], "%s" % (None,)
"{} {}".format(1, "a"), "{1}{0}{{}}".format("a", "b"), "{k}".format(k = [True])
"a\tb\101\\", r"a\n", 'q"', """x"y"""
"a,b,,c".split(","), "a,b,c".split(",", 1), "a,b,c".rsplit(",", 1), "a\nb\r\n".splitlines()
"a.b.c".partition("."), "a.b.c".rpartition("."), "a".partition("."), "a".rpartition(".")
" a ".strip(), "xax".lstrip("x"), "xax".rstrip("x"), "ab".removeprefix("a"), "ab".removesuffix("a")
"abab".find("b", 2), "abab".rfind("a"), "ab".find("c"), "aaa".count("aa"), "ab".index("b")
"abc".startswith(("x", "a")), "abc".endswith("b", 0, 2), "aaa".replace("a", "b", 2)
"aB c_d".title(), "aB c".capitalize(), "aB".upper(), "aB".lower(), "-".join(["a", "b"])
"a1".isalnum(), "a1".isalpha(), "12".isdigit(), "".isdigit(), "a1".islower(), "A b".istitle()
len("abc"), len({1: 2}), int("-12"), int("ff", 16), int(True), bool([0]), str(None), abs(-3)
list(range(5, 0, -2)), list(range(3)), tuple([1]), list({"a": 1}), list("ab".elems())
sorted(["b", "a", "cc"], key = len, reverse = True), reversed([1, 2]), min(3, 1), max([1, 3])
zip([1, 2], "ab".elems()), any([0, 1]), all([]), dict([(1, 2)], a = 3), {1: 2}.items()
[type(x) for x in [1, "", [], (), {}, None, True, struct(), depset(), bind, Label("//a")]]
type(select({"a": 1})), type([1] + select({"a": []})), bool(select({"a": []}))
struct(a = 1).a, hasattr(struct(a = 1), "b"), getattr(struct(), "a", 2), hasattr([], "append")
depset([1, 2, 1], transitive = [depset([3])]).to_list()
depset([5], order = "preorder", transitive = [depset([1, 2])]).to_list()
depset([4, 1], "topological", transitive = [depset([1, 2], "topological")]).to_list()
type(range(2)), range(2) == [0, 1], range(2) == range(0, 2), type(range(5)[1:]), 1 in range(2)
"a\rb\r\nc\n\n".splitlines(), "a\rb\r\nc".splitlines(True), "".splitlines()
[(x, y) for x in range(3) if x for y in range(x)], {k: v for k, v in [(1, 2), (1, 3)]}
Label("//a/b").name, Label(":c").package, str(Label("//a:b")), Label("//a") == Label("//a:a")
dicts.add({1: 2}, {1: 3}, a = 4), collections.uniq([2, 1, 2]), collections.before_each("-I", [1])
collections.after_each(0, [1]), types.is_list([]), types.is_string(1)
[paths.dirname(p) for p in ["a/b/c", "/a", "a", "a//b", "a/"]], paths.basename("a/b.c")
paths.join("a", "b/", "c"), paths.join("a", "/b"), paths.join("", "a"), paths.is_absolute("/a")
[paths.split_extension(p) for p in ["a.b/c", "a/.b", "a.b.c"]], paths.replace_extension("a.b", ".c")
selects.with_or_dict({("a", "b"): 1, "c": 2})
'''.strip().splitlines()


class StarlarkTest(unittest.TestCase):
    def test_values_are_those_of_bazel(self):
        workspace = support.Workspace(self, {"BUILD": "load(':values.bzl', 'bind')"})

        def write(function):
            calls = [f"{function}('<{n}>' + repr(({e})))" for n, e in enumerate(EXPRESSIONS)]
            workspace.write("values.bzl", PRELUDE + "\n".join(calls) + "\n")

        write("fail")  # Lint shows the message of a statement that fails.
        notes = workspace.report("lint", "--show-skipped", "--bazel-version=7.7.1")["diagnostics"]
        ours = dict(re.findall(r"<(\d+)>(.*)", "\n".join(note["message"] for note in notes)))
        write("print")
        result = support.Bazel(workspace, "7.7.1")("query", "//:all")
        self.assertEqual(result.returncode, 0, result.stderr)
        theirs = dict(re.findall(r"<(\d+)>(.*)", result.stderr))
        for n, expression in enumerate(EXPRESSIONS):
            with self.subTest(expression):
                self.assertEqual(ours.get(str(n)), theirs[str(n)])


if __name__ == "__main__":
    support.main()
