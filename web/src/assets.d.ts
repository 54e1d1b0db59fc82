// What tools/bundle.ts makes of the files that are not scripts.

declare module "*.css";

declare module "*.svg" {
  const dataUrl: string;
  export default dataUrl;
}
