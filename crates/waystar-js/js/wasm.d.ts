// `build.js` writes the module that this describes.

/** The WebAssembly, as a character for each byte. */
export const CODE: string;
