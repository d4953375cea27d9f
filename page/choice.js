// A choice is a platform and all requests. It is a value: every change makes a new one.

/** @type {(choice: Choice, enable: boolean) => string[]} */
const namesSetTo = (choice, enable) =>
  [...choice.requests].filter(([, value]) => value === enable).map(([name]) => name);

/** @type {(choice: Choice, name: string) => Switch} */
export const switchOf = (choice, name) =>
  !choice.requests.has(name) ? "auto" : choice.requests.get(name) ? "on" : "off";

/**
 * @param {Choice} choice
 * @param {{platform?: string, enable?: string[], disable?: string[], reset?: string[]}} changes
 * @returns {Choice}
 */
export function withChanges(choice, { platform, enable = [], disable = [], reset = [] }) {
  const requests = new Map(choice.requests);
  for (const name of reset) requests.delete(name);
  for (const name of enable) requests.set(name, true);
  for (const name of disable) requests.set(name, false);
  return { platform: platform || choice.platform, requests };
}

/** @type {(choice: Choice, name: string, value: Switch) => Choice} */
export const withSwitch = (choice, name, value) =>
  withChanges(choice, { [{ auto: "reset", on: "enable", off: "disable" }[value]]: [name] });

/** @type {(choice: Choice, fix: Fix) => Choice} */
export const withFix = (choice, fix) => withChanges(choice, { ...fix, reset: fix.omit });

/** @type {(platform: string) => Choice} */
export const noRequests = (platform) => ({ platform, requests: new Map() });

/**
 * What turns one choice into the other. Only this is saved, so that a request which the command
 * line has made in the meantime stays.
 * @param {Choice} from
 * @param {Choice} to
 */
export function changesBetween(from, to) {
  /** @param {string} name */
  const differs = (name) => from.requests.get(name) !== to.requests.get(name);
  return {
    platform: from.platform === to.platform ? "" : to.platform,
    enable: namesSetTo(to, true).filter(differs),
    disable: namesSetTo(to, false).filter(differs),
    reset: [...from.requests.keys()].filter((name) => !to.requests.has(name)),
  };
}

/**
 * The changes in words, one each.
 * @param {Choice} from
 * @param {Choice} to
 */
export function describeChanges(from, to) {
  const { platform, enable, disable, reset } = changesBetween(from, to);
  return [
    ...enable.map((name) => `${name}: on`),
    ...disable.map((name) => `${name}: off`),
    ...reset.map((name) => `${name}: auto`),
    ...(platform ? [`platform: ${platform}`] : []),
  ];
}

/**
 * The server is told the whole choice, so a link means the same whatever is saved there.
 * @param {Choice} choice
 */
export const queryOf = (choice) => ({
  platform: choice.platform,
  enable: namesSetTo(choice, true),
  disable: namesSetTo(choice, false),
  ignore_saved: true,
});

/**
 * As in #platform=linux_x86_64&on=nccl,mkl&off=aws. A fragment, unlike a query, may be of any length.
 * @param {Choice} choice
 */
export function fragmentOf(choice) {
  const parts = {
    platform: [choice.platform],
    on: namesSetTo(choice, true),
    off: namesSetTo(choice, false),
  };
  const written = Object.entries(parts)
    .filter(([, names]) => names.length > 0)
    .map(([key, names]) => `${key}=${names.map(encodeURIComponent).join(",")}`);
  return `#${written.join("&")}`;
}

/**
 * @param {string} fragment
 * @param {Choice} saved It stands for a URL that holds no choice.
 */
export function choiceIn(fragment, saved) {
  const parts = new URLSearchParams(fragment.slice(1));
  if (!["platform", "on", "off"].some((key) => parts.has(key))) return saved;
  /** @param {string} key */
  const names = (key) =>
    parts
      .getAll(key)
      .flatMap((list) => list.split(","))
      .filter(Boolean);
  const platform = parts.get("platform") || saved.platform;
  return withChanges(noRequests(platform), { enable: names("on"), disable: names("off") });
}
