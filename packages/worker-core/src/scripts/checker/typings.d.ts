/** Made at build time from TypeScript's own libraries and `@cocos/creator-types`: text by file name. */
declare module 'bundled:typings' {
  const typings: Record<string, string>;
  export default typings;
}
