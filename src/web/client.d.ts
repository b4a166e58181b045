declare module "*.fx" {
  const effect: import("spangle/web").Effect;
  export default effect;
}
