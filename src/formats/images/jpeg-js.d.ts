// The package's main file brings its encoder too, which a page should not have to fetch.
declare module 'jpeg-js/lib/decoder.js' {
  export { decode as default } from 'jpeg-js';
}
