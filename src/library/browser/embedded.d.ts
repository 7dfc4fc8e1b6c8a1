/** A file of dist/browser/, which the build turns into a module: a script as it is, any other as gzip in base64. */
declare module "embedded:*" {
  const contents: string;
  export default contents;
}
