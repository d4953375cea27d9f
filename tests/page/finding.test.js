// Finding one's way: the search, the filter, long names, and the menu of profiles.

import assert from "node:assert/strict";

import { button, fragment, pageTest, see } from "./harness.js";
import { reasonFor, row, setSwitch } from "./support.js";

pageTest("search takes a name however a script writes it", async (workspace, open) => {
  const page = await open(await workspace.serve());
  for (const word of [
    "nonccl",
    "--config nonccl",
    "//tfconfig:nccl",
    '"@org_tensorflow//tfconfig:nccl",',
    ":nccl",
    "-DTF_ENABLE_NCCL:BOOL=ON",
    "-D TF_ENABLE_NCCL=0",
    "${TF_ENABLE_NCCL}",
    "--define=no_nccl_support=1",
    "if_nccl",
    "export TF_NEED_NCCL=yes",
  ]) {
    await page.fill("#search", "aws");
    await page.fill("#search", word);
    assert.equal(await page.textContent("#details h2"), "nccl", word);
    assert.equal(await row(page, "aws").count(), 0, word);
  }
});

pageTest("search finds choices and probes by their spellings", async (workspace, open) => {
  workspace.write(
    "tfconfig.yaml",
    `probes: {has_zlib: {cmake: {package: ZLIB}}}
features: {zip: {requires: has_zlib}}
settings: {blas: {choices: {eigen: , mkl: {cmake: IntelMKL}}, default: eigen}}
`,
  );
  const page = await open(await workspace.serve());
  for (const [word, title] of [
    ["IntelMKL", "blas = mkl"],
    ["-DZLIB_ROOT=/x", "has_zlib"],
    ["-DBLAS=IntelMKL", "blas"],
  ]) {
    await page.fill("#search", word);
    assert.equal(await page.textContent("#details h2"), title);
  }
  await page.click("#show-graph");
  await button(page.locator("#graph"), "has_zlib: on").waitFor();
});

pageTest("a row that is switched stays under the cursor", async (workspace, open) => {
  workspace.write("tfconfig.yaml", "features: {a: {}, b: {}, c: {}, d: {default: true}}\n");
  const page = await open(await workspace.serve());
  await page.selectOption("#filter", "disabled");
  await page.focus("#table");
  for (const key of ["ArrowDown", "y"]) await page.keyboard.press(key);
  await reasonFor(page, "b", "on");
  for (const key of ["ArrowDown", "y"]) await page.keyboard.press(key);
  await reasonFor(page, "c", "on");
  assert.deepEqual(await page.locator("#rows .name").allTextContents(), ["a", "b", "c"]);
  await page.selectOption("#filter", "enabled");
  assert.deepEqual(await page.locator("#rows .name").allTextContents(), ["b", "c", "d"]);
});

pageTest("long names can be told apart", async (workspace, open) => {
  const start = "opentelemetry_exporters_otlp_";
  const names = ["grpc", "http"].flatMap((way) =>
    ["logs", "spans"].map((what) => `${start}${way}_with_compression_of_${what}_preview`),
  );
  const features = names.map((name) => `  ${name}: {requires: base}\n`);
  workspace.write("tfconfig.yaml", `features:\n  base:\n${features.join("")}`);
  const url = await workspace.serve();
  for (const width of [375, 1280]) {
    const page = await open(url, { viewport: { width, height: 800 } });
    const shown = await page
      .locator("#rows .name")
      .evaluateAll((all) =>
        all.filter((name) => name.scrollWidth <= name.clientWidth).map((name) => name.textContent),
      );
    assert.equal(new Set(shown).size, 5, shown.join());
    await page.click("#show-graph");
    assert.equal(new Set(await page.locator("#graph .node text").allTextContents()).size, 5);
  }
});

pageTest("keys look through the profiles, and Enter loads one", async (workspace, open) => {
  workspace.write(
    "tfconfig.yaml",
    `features: {a: {}, b: {}}
profiles: {first: {platform: windows, enable: [a]}, second: {enable: [b]}}
`,
  );
  const page = await open(`${await workspace.serve()}#platform=linux_arm64`);
  await page.focus("#profile");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await fragment(page), "#platform=linux_arm64");
  await page.keyboard.press("Enter");
  assert.equal(await fragment(page), "#platform=linux_arm64&on=b");

  await page.keyboard.press("ArrowUp");
  await button(page, "Load").click();
  await see(page, "#columns .chosen", "windows_x86_64");
  await page.selectOption("#profile", "second");
  assert.equal(await fragment(page), "#platform=linux_arm64&on=b");
});

pageTest("a fix names both features", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=linux_x86_64&on=nccl`);
  await row(page, "cuda").locator("th").click();
  await button(page, "Turn rocm on, then turn cuda off").click();
  await reasonFor(page, "rocm", "on");
});

pageTest("a feature named like a word of a message is no conflict", async (workspace, open) => {
  workspace.write("tfconfig.yaml", "features: {available: {}, you: {}, a: {platforms: macos}}\n");
  const page = await open(`${await workspace.serve()}#platform=linux&on=available,you`);
  await setSwitch(page, "a", "on");
  await reasonFor(page, "a", "conflict");
  assert.equal(await page.locator("#rows td.chosen.conflict").count(), 1);
});
