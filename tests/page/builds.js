// Real CMake and real Bazel in a workspace, given flags as a shell reads them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { ROOT } from "./support.js";

// Without downloads, Bazel 9 has no rules that compile C++.
const BAZEL = `'${ROOT}/tools/offline-bazel' 7.7.1 --nohome_rc --nosystem_rc --max_idle_secs=120 --host_jvm_args=-XX:TieredStopAtLevel=1`;

export class Builds {
  constructor(workspace) {
    this.root = workspace.root;
    this.scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tfconfig-test-"));
    workspace.beforeRemoval.push(() => {
      if (this.hasBazel) this.#run(`${BAZEL} clean --expunge`);
      fs.rmSync(this.scratch, { recursive: true });
    });
  }

  #run(command) {
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], {
      cwd: this.root,
      encoding: "utf8",
    });
    assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
    return stdout;
  }

  /** Each returns what the program prints. CMake gets a new build folder. */
  cmake(program, flags) {
    const folder = fs.mkdtempSync(path.join(this.scratch, "build-"));
    return this.#run(
      `cmake -S . -B ${folder} -G Ninja ${flags} >&2 && cmake --build ${folder} >&2 && ${folder}/${program}`,
    );
  }

  bazel(program, flags) {
    this.hasBazel = true;
    return this.#run(`${BAZEL} run //:${program} ${flags}`);
  }
}
