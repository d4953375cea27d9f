"""tools/check-includes finds each kind of fault."""

import unittest

import support


class CheckIncludes(unittest.TestCase):
    def faults(self, path, text):
        workspace = support.Workspace(self, {path: text})
        result = support.run([support.ROOT / "tools/check-includes", workspace.root])
        self.assertEqual(result.returncode, 1 if result.stderr else 0)
        return result.stderr

    def test_with_the_grain(self):
        self.assertEqual(self.faults("service/api/a.cc", '#include "engine/logic/sat.h"'), "")
        self.assertEqual(self.faults("engine/logic/sat.cc", "#include <cadical.hpp>"), "")
        self.assertEqual(self.faults("service/api/a.cc", "using bazel::Label;\nLabel a;"), "")

    def test_against_it(self):
        for path, text, fault in (
                ("emitters/a.cc", '#include "service/api/a.h"', "may not include service/"),
                ("engine/catalogue/a.h", '#include "engine/solver/a.h"', "engine/solver/"),
                ("engine/host/a.h", '#include "engine/configure/detectors/a.h"', "detectors/"),
                ("cli/a.cc", '#include "engine/solver/a.h"', "may not include engine/solver/"),
                ("engine/syntax/yaml/a.h", "#include <yaml-cpp/yaml.h>", "belongs in"),
                ("service/api/a.cc", '#include "../cli/a.h"', "in no layer"),
                ("service/api/a.cc", "std::cerr << 1;", "only cli/"),
                ("service/api/a.cc", "using bazel::Label;\nbazel::Label a;", "Label is not used"),
                ("engine/new/a.cc", "", "missing from LAYERS")):
            self.assertRegex(self.faults(path, text), f"^{path}:.*{fault}")


if __name__ == "__main__":
    support.main()
