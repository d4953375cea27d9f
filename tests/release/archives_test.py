"""The archives are whole, and the Linux programs run on machines unlike the builder."""

import os
import re
import shutil
import tarfile
import unittest
import zipfile

import packages
import support

OLDER_DEBIAN = "bullseye"
LIBRARIES = {"absl", "boost", "cadical", "cli11", "libstdc++", "protobuf", "re2", "utfcpp",
             "yaml-cpp", "Apache-2.0"}
AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]


def names_in(path):
    if path.suffix == ".deb":
        return support.run(["dpkg-deb", "--contents", path]).stdout.split()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return archive.namelist()
    with tarfile.open(path) as archive:
        return archive.getnames()


class Files(unittest.TestCase):
    def test_each_has_its_checksum(self):
        result = support.run(["sha256sum", "--check", "--strict", "SHA256SUMS"], packages.DIST)
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertEqual(result.stdout.count(": OK"), len(os.listdir(packages.DIST)) - 1)
        self.assertNotRegex(packages.file("pinning.md").read_text(), "ADDRESS|HEX|BASE64")

    def test_each_has_the_notices_of_its_libraries(self):
        archives = list(packages.DIST.glob("tfconfig*"))
        self.assertEqual(len(archives), 8)
        for path in archives:
            with self.subTest(path.name):
                runtime = {"mingw-w64"} if "win" in path.name else {"glibc", "LGPL-2.1"}
                names = {os.path.basename(name) for name in names_in(path)}
                self.assertEqual((LIBRARIES | runtime) - names, set())


class Linux(unittest.TestCase):
    def test_arm64_under_qemu(self):
        tfconfig = packages.script_for("qemu-aarch64", packages.program("linux-arm64"))
        self.assertIn("on linux_arm64", support.run([tfconfig, "check"], packages.SCRATCH).stdout)
        packages.assert_passes(self, tfconfig)
        packages.assert_passes(self, tfconfig, *packages.LINT_CASES)

    def must(self, *command):
        result = support.run([*AS_ROOT, *command])
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_the_tarball_and_the_deb_in_an_older_debian(self):
        root = support.CACHE / "tfconfig" / OLDER_DEBIAN
        if not (root / "etc/debian_version").exists() or (root / "debootstrap").exists():
            self.must("debootstrap", "--variant=minbase", OLDER_DEBIAN, root)
        there, here = (float(re.search(r"2\.\d+", self.must(*chroot, "ldd", "--version"))[0])
                       for chroot in (["chroot", root], []))
        self.assertLess(there, here)
        self.must("sh", "-c", 'echo 127.0.0.1 localhost >"$0"', root / "etc/hosts")
        unpacked = shutil.copy(packages.program("linux-x86_64"), root / "tmp")
        shutil.copy(packages.file("*.deb"), root / "tmp/tfconfig.deb")
        self.must("chroot", root, "dpkg", "--install", "/tmp/tfconfig.deb")
        self.addCleanup(os.remove, unpacked)
        for program in ("/tmp/tfconfig", "/usr/bin/tfconfig"):
            tfconfig = packages.script_for(
                "unshare", "--map-root-user", "sh", "-c",
                'exec chroot "$0" env --chdir="${PWD#"$0"}" "$@"', root, program)
            packages.assert_passes(self, tfconfig, TMPDIR=str(root / "tmp"))
