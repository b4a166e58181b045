export { vite as default, type PluginOptions } from "./index.ts";
