// From a report to the one word that the page shows for each feature.

/**
 * @param {Feature} feature
 * @returns {Shown}
 */
export const shown = (feature) => ({
  ...feature,
  value: feature.enabled ? "on" : feature.available ? "off" : "unavailable",
});

/**
 * Where the requests cannot hold, nothing is solved, and so blameless requests go unmet too.
 * @param {ApiReport} report
 * @returns {Map<string, Shown>}
 */
export function featuresOf({ features, refusal }) {
  const blamed = new Set(refusal?.reasons.flatMap(({ text }) => text.split(" ")));
  /** @type {(feature: Feature) => Shown} */
  const judge = (feature) => {
    if (!refusal || !feature.requested) return shown(feature);
    const isUnmet = feature.switch === "on" && !feature.enabled;
    if (blamed.has(feature.name) || (isUnmet && !feature.available)) {
      return { ...feature, value: "conflict" };
    }
    if (!isUnmet) return shown(feature);
    return { ...feature, value: "waiting", reason: "until the conflict here is resolved" };
  };
  return new Map(features.map((feature) => [feature.name, judge(feature)]));
}
