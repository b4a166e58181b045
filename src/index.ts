export { compile, type CompileOptions, type CompileResult } from "./compile.ts";
export { formatDiagnostic, type Diagnostic } from "./diagnostics.ts";
export { CompileCache } from "./check/cache.ts";
export type { Setting } from "./check/settings.ts";
export type { EffectInfo, ParameterInfo } from "../grammar/effect.ts";
export type { TargetName } from "../targets/index.ts";
export type { Scene } from "../targets/scene.ts";
export type { OutputFile } from "../targets/target.ts";
