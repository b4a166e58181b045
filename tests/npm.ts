import { join } from "node:path";

/** The environment for an npm that uses no network, and none of the settings of the one that runs the tests. */
export function offlineNpm(folder: string) {
  return {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(?:npm_|NODE_ENV)/i.test(name)),
    ),
    npm_config_cache: join(folder, "cache"),
    npm_config_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
}
