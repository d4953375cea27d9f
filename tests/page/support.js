// A real server in a scratch workspace, and its page in headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TFCONFIG = process.env.TFCONFIG ?? path.join(ROOT, "build/tfconfig");

export function launchBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) =>
    path.join(folder, "chromium"),
  );
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
}

export class Workspace {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "tfconfig-test-"));

  has = (name) => fs.existsSync(path.join(this.root, name));
  read = (name) => fs.readFileSync(path.join(this.root, name), "utf8");
  write = (name, text) => fs.writeFileSync(path.join(this.root, name), text);
  tfconfig = (...words) =>
    execFileSync(TFCONFIG, [...words, `--workspace=${this.root}`], { stdio: "pipe" });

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
    if (this.server?.kill()) await once(this.server, "exit");
  }

  async remove() {
    await this.stopServer();
    fs.rmSync(this.root, { recursive: true });
  }
}

export const row = (page, name) => page.locator(`[id="row-${name}"]`);

export const setSwitch = (page, name, value) =>
  row(page, name).getByRole("button", { name: value, exact: true }).click();

/** Waits until the feature has that value on the chosen platform, and returns the reason. */
export const reasonFor = (page, name, value) =>
  row(page, name).locator(`.chosen.${value} .reason`).textContent();
