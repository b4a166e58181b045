/** A `.fx` file's text. Vite does this for tests, and the build does it for the bundle. */
declare module "*.fx?raw" {
  const text: string;
  export default text;
}
