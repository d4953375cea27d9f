// Settings, choices and probes in the page.

import assert from "node:assert/strict";

import { Builds } from "./builds.js";
import { button, copiedFlags, fragment, pageTest, save, see, seeValue, type } from "./harness.js";
import { reasonFor, row, setSwitch } from "./support.js";

pageTest("a local setting is found, checked and saved", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=linux_x86_64&on=cuda`);
  const name = "cuda_compute_capabilities";
  for (const word of [
    "compute capab",
    "TF_CUDA_COMPUTE_CAPABILITIES=7.5",
    "--action_env=TF_CUDA_COMPUTE_CAPABILITIES",
    "-DCMAKE_CUDA_ARCHITECTURES:STRING=75",
  ]) {
    await page.fill("#search", "aws");
    await see(page, "#details h2", "aws");
    await page.fill("#search", word);
    await see(page, "#details h2", name);
  }
  await seeValue(page, name, "not looked for yet");

  await type(page, name, "fast");
  await see(page, "#value-checks", /error.*'fast'/);
  await seeValue(page, name, "not valid");
  assert.ok(await page.isDisabled("#save"));
  assert.equal(await page.locator("#flags section").count(), 0);

  // Ctrl-S takes what is still being typed.
  await page.fill("#value", "7.5, 8.0");
  await page.keyboard.press("Control+s");
  await see(page, "#news", /Saved\./);
  await seeValue(page, name, /7.5,8.0.*you set it/);
  await see(page, "#details .chain", /tfconfig.local.yaml:\d/);
  assert.match(workspace.read("tfconfig.local.yaml"), /cuda_compute_capabilities: '?"?7.5,8.0/);
  assert.match(workspace.read(".tf_configure.bazelrc"), /TF_CUDA_COMPUTE_CAPABILITIES=7.5,8.0/);
  assert.equal(await page.textContent("#save"), "Save");
  assert.equal(await fragment(page), "#platform=linux_x86_64&on=cuda");

  await button(page.locator("#details .field"), "auto").click();
  await save(page);
  assert.doesNotMatch(workspace.read("tfconfig.local.yaml"), /7\.5/);
});

pageTest("a value says where it came from, and only to its owner", async (workspace, open) => {
  workspace.write(
    "tfconfig.yaml",
    "features: {a: {}}\nsettings: {key: {env: DEMO_KEY, builds: []}, tool: {type: folder}}\n",
  );
  process.env.DEMO_KEY = "from-the-shell";
  workspace.tfconfig("configure", "--yes");
  const url = await workspace.serve();
  const page = await open(url);
  await seeValue(page, "key", /from-the-shell.*from DEMO_KEY/);
  await type(page, "tool", "/no/such/folder");
  await see(page, "#conflict", "/no/such/folder does not exist");
  await button(page, "Take that change back").click();
  await seeValue(page, "tool", "no value");

  const guest = await open(`${new URL(url).origin}/#set=key=planted`);
  await see(guest, "#news", /A link cannot set key.*Without the token/);
  assert.doesNotMatch(await guest.content(), /from-the-shell|planted/);
});

pageTest("choices, numbers and probes give both builds what is shown", async (workspace, open) => {
  workspace.copyExample("packer");
  const builds = new Builds(workspace);
  const page = await open(await workspace.serve());
  const assertBothPrint = async (expected) => {
    assert.match(builds.cmake("packer", await copiedFlags(page, "CMake")), expected);
    assert.match(builds.bazel("packer", await copiedFlags(page, "Bazel")), expected);
  };
  assert.equal(await reasonFor(page, "backend=deflate", "on"), "the default if zlib");
  assert.equal(await reasonFor(page, "backend=store", "off"), "backend is deflate");

  await setSwitch(page, "has_zlib", "no");
  await seeValue(page, "backend", /^runs/);
  assert.equal(await reasonFor(page, "backend=deflate", "off"), "requires zlib");
  await assertBothPrint(/^runs: 3 blocks, 84 bytes\n$/);

  await row(page, "backend=deflate").locator("th").click();
  await see(page, "#details", /What keeps it from being chosen.*zlib requires has_zlib/);
  await button(page, "Set has_zlib to auto, then set backend to deflate").click();
  await seeValue(page, "backend", /deflate.*you set it/);
  await row(page, "backend").locator("select").selectOption("store");
  await type(page, "block_size", "3");
  await see(page, "#value-checks", /16 to 65536/);
  await type(page, "block_size", "100");
  await seeValue(page, "block_size", /^100/);
  await setSwitch(page, "has_zlib", "yes");
  assert.match(await fragment(page), /&assume=has_zlib&set=backend=store&set=block_size=100$/);
  await assertBothPrint(/^store: 100 blocks, 10000 bytes\ncrc32/);

  await save(page);
  assert.match(workspace.read("tfconfig.local.yaml"), /backend: store.*has_zlib: true/s);
  assert.match(builds.cmake("packer", ""), /^store: 100 blocks/);

  // The saved values must not show through.
  await row(page, "backend").locator("select").selectOption("");
  await type(page, "block_size", " ");
  await seeValue(page, "block_size", /^4096/);
  await assertBothPrint(/^deflate: 3 blocks/);
});

pageTest(
  "the compiler is assumed, and platforms that differ in a number part",
  async (workspace, open) => {
    workspace.write(
      "tfconfig.yaml",
      `features: {fast: {default: true, requires: not msvc}}
settings: {width: {type: number, default: 8, defaults: [{when: arm64, value: 16}], min: 1}}
profiles: {visual: {set: {width: 2}}}
`,
    );
    workspace.tfconfig("enable", "fast", "--assume=gcc");
    const page = await open(`${await workspace.serve()}#platform=linux_x86_64`);
    await see(page, '#row-width td[title*="linux_arm64"]', /^16/);
    const menu = row(page, ":compiler").locator("select");
    assert.equal(await menu.inputValue(), "other_compiler");
    await menu.selectOption("msvc");
    await see(page, "#conflict", /fast cannot be enabled.*msvc/);
    await menu.selectOption("");
    await save(page);
    assert.doesNotMatch(workspace.read("tfconfig.local.yaml"), /gcc/);
    await page.selectOption("#profile", "visual");
    await seeValue(page, "width", /^2/);
    assert.match(await reasonFor(page, "fast", "on"), /by default/);
  },
);
