// A real server in a scratch workspace, and its page in a headless browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

import playwright from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TFCONFIG = process.env.TFCONFIG ?? path.join(ROOT, "build/tfconfig");

/** @param {"chromium" | "firefox"} name */
export function launchBrowser(name = "chromium") {
  const programs = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    [name, `${name}-esr`].map((file) => path.join(folder, file)),
  );
  // Playwright's usual driver for Firefox needs its own build of that. This one speaks WebDriver BiDi.
  const driver = name === "firefox" ? playwright._bidiFirefox : playwright.chromium;
  return driver.launch({
    executablePath: process.env[name.toUpperCase()] ?? programs.find(fs.existsSync),
  });
}

export class Workspace {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "tfconfig-test-"));

  beforeRemoval = [];

  has = (name) => fs.existsSync(path.join(this.root, name));
  read = (name) => fs.readFileSync(path.join(this.root, name), "utf8");
  write = (name, text) => fs.writeFileSync(path.join(this.root, name), text);
  tfconfig = (...words) =>
    execFileSync(TFCONFIG, [...words, `--workspace=${this.root}`], { stdio: "pipe" });

  copyExample(name) {
    const filter = (file) =>
      !/^(build|bazel-.*|tfconfig.local.yaml|[.]tf_configure.*)$/.test(path.basename(file));
    fs.cpSync(path.join(ROOT, "examples", name), this.root, { recursive: true, filter });
  }

  makeModel(features) {
    execFileSync(path.join(ROOT, "tools/make-model"), [String(features), this.root]);
  }

  /** Returns the URL that the server prints. */
  async serve(...options) {
    this.server = spawn(TFCONFIG, ["serve", "--port=0", `--workspace=${this.root}`, ...options]);
    for await (const line of readline.createInterface(this.server.stdout)) return line;
    throw new Error(`the server did not start: ${this.server.stderr.read()}`);
  }

  async stopServer() {
    if (this.server?.kill("SIGCONT") && this.server.kill()) await once(this.server, "exit");
  }

  async remove() {
    await this.stopServer();
    for (const job of this.beforeRemoval) job();
    fs.rmSync(this.root, { recursive: true });
  }
}

export const row = (page, name) => page.locator(`[id="row-${name}"]`);

export const setSwitch = (page, name, value) =>
  row(page, name).getByRole("button", { name: value, exact: true }).click();

/** Waits until the feature has that value on the chosen platform, and returns the reason. */
export const reasonFor = (page, name, value) =>
  row(page, name).locator(`.chosen.${value} .reason`).textContent();
