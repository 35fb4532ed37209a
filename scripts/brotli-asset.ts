import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const WASM_FILE_NAME = 'brotli.wasm';

/**
 * Returns a Vite plugin that makes the Brotli decoder fetch its WebAssembly module from the extension's root. Vite
 * would otherwise inline the module in the background script, which is parsed on every start. The file is emitted only
 * for Chromium, because Firefox decodes response bodies itself.
 */
export const createBrotliAssetPlugin = (browser: string): Plugin => ({
  name: 'brotli-asset',
  enforce: 'pre',
  transform: {
    filter: { id: /\/brotli_dec_wasm\.js$/ },
    handler(code) {
      if (browser === 'chrome') {
        const source = readFileSync(new URL(import.meta.resolve('brotli-dec-wasm/web/bg.wasm')));
        this.emitFile({ type: 'asset', fileName: WASM_FILE_NAME, source });
      }
      return code.replace(/new URL\("\w+\.wasm", ?import\.meta\.url\)/, `"/${WASM_FILE_NAME}"`);
    },
  },
});
