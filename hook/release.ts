import manifest from "../package.json" with { type: "json" };

/** In the bundles, the build replaces this text with a hash of the plugin's content. */
export const CONTENT_MARK = "unbundled-source";

/** The plugin's release, as in its manifest: the package's version, a plus sign and that hash. */
export const RELEASE = `${manifest.version}+${CONTENT_MARK}`;
