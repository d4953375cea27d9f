// The page as a user meets it. A locator waits for what it names, and fails if that does not come.

import assert from "node:assert/strict";

import { button, copiedFlags, fragment, pageTest, see, type } from "./harness.js";
import { reasonFor, row, setSwitch } from "./support.js";

pageTest("nccl brings cuda, Windows refuses it, and the fix is saved", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=linux_x86_64`);
  assert.match(await reasonFor(page, "cuda", "off"), /off by default/);
  await setSwitch(page, "nccl", "on");
  assert.match(await reasonFor(page, "cuda", "on"), /because nccl requires cuda or rocm/);
  await see(page, "#news .chip", "cuda on");
  await see(page, "#row-nccl td.conflict", "not available on windows");
  await see(page, '[aria-label="Bazel flags"]', "--config=cuda --config=nccl");
  assert.equal(await copiedFlags(page, "CMake"), "-DTF_ENABLE_CUDA=ON -DTF_ENABLE_NCCL=ON");

  await setSwitch(page, "mkl", "on");
  await page.selectOption("#platform", "windows_x86_64");
  await see(
    page,
    "#conflict",
    /nccl cannot be enabled.*you asked for nccl.*features\/nccl.yaml:\d/,
  );
  assert.ok(await page.isDisabled("#save"));
  await button(page, "Set nccl to auto").click();
  await reasonFor(page, "nccl", "unavailable");
  assert.ok(!workspace.has("tfconfig.local.yaml"));

  await button(page, "Save 2 changes").click();
  await see(page, "#news", "Wrote tfconfig.local.yaml, .tf_configure.bazelrc, .tf_configure.cmake");
  assert.match(workspace.read("tfconfig.local.yaml"), /platform: windows_x86_64/);
  assert.match(workspace.read("tfconfig.local.yaml"), /requests:\n {2}mkl: on\n(?! )/);
  assert.match(workspace.read(".tf_configure.bazelrc"), /mkl/);
  assert.match(workspace.read(".tf_configure.cmake"), /TF_ENABLE_MKL ON/);
  assert.equal(await page.textContent("#save"), "Save");
});

pageTest(
  "the URL shares the choice but not the token, and Back undoes",
  async (workspace, open) => {
    const page = await open(`${await workspace.serve()}#platform=linux_arm64`);
    await setSwitch(page, "nccl", "on");
    await setSwitch(page, "aws", "off");
    const link = await page.evaluate(() => location.href);
    assert.match(link, /:\d+\/#platform=linux_arm64&on=nccl&off=aws$/);

    const guest = await open(link);
    assert.match(await reasonFor(guest, "aws", "off"), /you turned it off/);
    assert.ok(await button(guest, "No token to save").isDisabled());

    await page.goBack();
    await reasonFor(page, "aws", "on");
    await page.reload();
    await reasonFor(page, "cuda", "on");
    assert.ok(await page.isEnabled("#save"));
  },
);

pageTest("a link with unknown names still opens", async (workspace, open) => {
  const url = await workspace.serve();
  const page = await open(`${url}#platform=Windows&on=mkl,gone`);
  await see(page, "#news", /no such feature.*: gone/);
  await button(page, "Forget it").click();
  assert.equal(await fragment(page), "#platform=windows_x86_64&on=mkl");
  await see(await open(`${url}#platform=amiga`), "#news", "unknown platform 'amiga'");
});

pageTest("a link may have a former name, and never gets a local value", async (workspace, open) => {
  const features = "features: {fresh: {formerly: [old]}}\n";
  workspace.write("tfconfig.yaml", `${features}settings: {key: {builds: []}}\n`);
  const page = await open(`${await workspace.serve()}#platform=linux_x86_64&on=old`);
  await reasonFor(page, "fresh", "on");
  await type(page, "key", "hush");
  workspace.write("tfconfig.yaml", features);
  await see(page, "#news", /: key\. Your request waits/);
  assert.equal(await fragment(page), "#platform=linux_x86_64&on=fresh");
});

pageTest("all of it works by keyboard", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=linux_x86_64`);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("n", "/", ..."nccl");
  assert.deepEqual(await page.locator("#rows .feature .name").allTextContents(), ["nccl"]);
  await press("Enter", "ArrowRight");
  await see(page, "#conflict", /you turned cuda off.*rocm is manual.*Turn rocm on/);
  await press("1");
  await reasonFor(page, "nccl", "on");
  await press("/", "Escape", "End", "Home", "ArrowDown", "Space");
  await see(page, "#conflict", /cuda_clang/);
  // So that the conflict is still shown when the keys that mend and save it come.
  await page.route("**/v1/resolve*", (route) =>
    setTimeout(() => route.continue().catch(() => {}), 300),
  );
  await press("Space");
  assert.equal(await fragment(page), "#platform=linux_x86_64&on=nccl,rocm&off=cuda,cuda_clang");
  await press("Control+s");
  await see(page, "#news", /Saved\./);
  assert.match(workspace.read("tfconfig.local.yaml"), /rocm: on/);
  await press("?");
  await page.getByRole("dialog", { name: "Keys" }).waitFor();
});

pageTest("a greyed-out feature says what would unlock it", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=windows_x86_64`);
  await row(page, "tensorrt").locator("th").click();
  await see(page, "#details", /What keeps it from being on.*not available on windows/);
  await button(page, "Build for linux_x86_64, then turn tensorrt on").click();
  await reasonFor(page, "tensorrt", "on");
  await reasonFor(page, "cuda", "on");
});

pageTest("the graph shows links and values, and selects", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=linux_x86_64&on=nccl`);
  await page.click("#show-graph");
  const graph = page.locator("#graph");
  const titles = (kind) => graph.locator(`.picture .${kind} title`).allTextContents();
  assert.ok((await titles("needs")).includes("tensorrt requires cuda"));
  assert.ok((await titles("excludes")).includes("cuda conflicts with rocm"));
  await button(graph, "cuda: on").waitFor();
  await button(graph, "rocm: off").click();
  await see(page, "#details h2", "rocm");
});

pageTest("a save keeps what the command line has just saved", async (workspace, open) => {
  const page = await open(await workspace.serve());
  await setSwitch(page, "hdfs", "off");
  // The command runs after the page has made up its request, so the page cannot know of it.
  await page.route("**/v1/save", (route) => {
    workspace.tfconfig("disable", "kafka");
    return route.continue();
  });
  await page.click("#save");
  await see(page, "#news", /Saved\./);
  assert.match(workspace.read("tfconfig.local.yaml"), /kafka: off\n {2}hdfs: off/);

  await setSwitch(page, "aws", "off");
  workspace.tfconfig("disable", "ignite");
  await see(page, "#row-ignite .chosen", "you turned it off");
  assert.equal(await page.textContent("#save"), "Save 1 change");
});

pageTest("a file of another tool is replaced only when asked", async (workspace, open) => {
  workspace.write(".tf_configure.bazelrc", "build --copt=-O3\n");
  const page = await open(`${await workspace.serve()}#off=aws`);
  await page.click("#save");
  await see(page, "#news", /Not saved.*did not write .tf_configure.bazelrc/);
  assert.equal(workspace.read(".tf_configure.bazelrc"), "build --copt=-O3\n");
  await button(page, "Replace those files").click();
  await see(page, "#news", "Wrote");
  assert.match(workspace.read(".tf_configure.bazelrc"), /aws/);
});

pageTest("it follows edits, a broken catalogue and a server that ends", async (workspace, open) => {
  workspace.write("tfconfig.yaml", "features: {a: {}, b: {}}\n");
  const page = await open(await workspace.serve());
  await setSwitch(page, "b", "on");
  workspace.write("tfconfig.yaml", "features: {a: {}, b: {requires: nope}}\n");
  await see(page, "#problems", /nope.*tfconfig.yaml:1/);
  workspace.write(
    "tfconfig.yaml",
    "features: {c: {}, b: {requires: c}}\nprofiles: {lean: {disable: [c]}}\n",
  );
  assert.match(await reasonFor(page, "c", "on"), /b requires c/);
  assert.ok(await page.isHidden("#problems"));
  await page.selectOption("#profile", "lean");
  await reasonFor(page, "b", "off");
  workspace.write("tfconfig.yaml", "features: {}\n");
  await page.locator("#no-rows").waitFor();
  await workspace.stopServer();
  await see(page, "#problems", "does not answer");
});

pageTest("a catalogue's text stays text", async (workspace, open) => {
  const text = '<i id="made">&amp;</i>';
  workspace.write(
    "tfconfig.yaml",
    `
features:
  constructor: {help: '${text}'}
rules:
  - {require: not constructor, message: '${text}'}
`,
  );
  const page = await open(await workspace.serve());
  await setSwitch(page, "constructor", "on");
  for (const area of ["#rows .help", "#details .head", "#conflict"]) await see(page, area, text);
  workspace.write("tfconfig.yaml", `features: {a: {requires: '${text}'}}\n`);
  await see(page, "#problems pre", text);
  assert.equal(await page.locator("#made").count(), 0);
});

pageTest("it fits a narrow window, and follows a dark theme", async (workspace, open) => {
  const page = await open(`${await workspace.serve()}#platform=windows&on=nccl`, {
    viewport: { width: 360, height: 740 },
    colorScheme: "dark",
  });
  for (const selector of ["#save", "#row-cuda .chosen", "#conflict button"]) {
    const { x, width } = await page.locator(selector).first().boundingBox();
    assert.ok(x >= 0 && x + width <= 361, selector);
  }
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(
    background.match(/\d+/g).every((channel) => channel < 64),
    background,
  );
  await row(page, "cuda").locator("th").click();
  await see(page, "#details.open", "By platform");
  await button(page.locator("#details"), "Close").click();
  assert.ok(await page.isHidden("#details"));
});

pageTest("of 2,000 features it draws few rows, and reaches all", async (workspace, open) => {
  workspace.makeModel(2000);
  const names = [...workspace.read("tfconfig.yaml").matchAll(/^ {2}(\w+):$/gm)].map(
    (found) => found[1],
  );
  const page = await open(await workspace.serve());
  await page.locator("#scroller").evaluate((area) => (area.scrollTop = area.scrollHeight / 2));
  await row(page, names[1003]).waitFor();
  await page.keyboard.press("End");
  await page.keyboard.press("y");
  await reasonFor(page, names[1999], "on");
  await page.waitForFunction((id) => {
    const last = document.getElementById(id).getBoundingClientRect();
    return (
      Math.abs(last.bottom - document.getElementById("scroller").getBoundingClientRect().bottom) <
      20
    );
  }, `row-${names[1999]}`);
  assert.ok((await page.locator("#rows tr").count()) < 60);
  await page.fill("#search", names[1234]);
  await see(page, "#details h2", names[1234]);
  await page.click("#show-graph");
  await see(page, "#graph .node.selected", names[1234]);
});
