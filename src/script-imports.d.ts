/** The module and all that it imports as one plain script; see `vite.config.ts`. */
declare module '*?script' {
  const code: string;
  export default code;
}

/** The same as one module that leaves three to an import map. */
declare module '*?module' {
  const code: string;
  export default code;
}
