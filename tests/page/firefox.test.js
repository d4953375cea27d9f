// The main path in Firefox.

import assert from "node:assert/strict";

import { button, flagPane, pageTest, save, see, seeValue } from "./harness.js";
import { reasonFor, row, setSwitch } from "./support.js";

pageTest(
  "choose, set, mend, undo and save",
  async (workspace, open) => {
    const page = await open(`${await workspace.serve()}#platform=linux_x86_64`);
    await setSwitch(page, "nccl", "on");
    assert.match(await reasonFor(page, "cuda", "on"), /because nccl requires cuda or rocm/);
    assert.match(await flagPane(page, "Bazel").textContent(), /--config=cuda --config=nccl/);
    await page.selectOption("#platform", "windows_x86_64");
    await see(page, "#conflict", "nccl cannot be enabled");
    await button(page, "Build for linux_x86_64").click();

    await setSwitch(page, "aws", "off");
    await reasonFor(page, "aws", "off");
    workspace.tfconfig("enable", "numa");
    await page.evaluate(() => history.back());
    await reasonFor(page, "aws", "on");

    await page.fill("#search", "TF_CUDA_COMPUTE_CAPABILITIES");
    await row(page, "cuda_compute_capabilities").locator(".edit").click();
    await page.keyboard.type("8.0");
    await page.keyboard.press("Enter");
    await seeValue(page, "cuda_compute_capabilities", /8\.0.*you set it/);
    await save(page);
    assert.match(
      workspace.read("tfconfig.local.yaml"),
      /numa: on\n {2}nccl: on\n.*capabilities: .?8\.0/s,
    );
    assert.doesNotMatch(workspace.read("tfconfig.local.yaml"), /aws/);
    await page.click("#show-graph");
    await see(page, "#graph .node.on", "nccl");
  },
  "firefox",
);
