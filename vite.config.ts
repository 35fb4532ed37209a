import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import { dts } from 'rolldown-plugin-dts';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import webExtension, { readJsonFile } from 'vite-plugin-web-extension';
import packageJson from './package.json' with { type: 'json' };
import { createBrotliAssetPlugin } from './scripts/brotli-asset.ts';
import { createLicencePlugins } from './scripts/licence-notices.ts';

const licencePlugins = createLicencePlugins();

/** Replaces an HTML comment that names a Markdown file in docs/ with the rendered file. */
const manualPagesPlugin: Plugin = {
  name: 'manual-pages',
  transformIndexHtml: (html) =>
    html.replace(/<!-- (docs\/\S+\.md) -->/, (_, file: string) => marked(readFileSync(file, 'utf8'), { async: false })),
};

/** All dependencies are bundled, so that the CLI starts quickly and its installation downloads no other package. */
const cliConfig: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  plugins: [licencePlugins.collect, licencePlugins.emit],
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'dist/cli',
    rolldownOptions: { input: { crawlsight: 'src/cli/main.ts', index: 'src/api/index.ts' } },
  },
};

/** The library's type declarations, in one file without imports. */
const declarations: UserConfig = {
  publicDir: false,
  oxc: { exclude: [/\.js$/, /\.d\.ts$/] },
  ssr: { noExternal: true },
  plugins: [dts({ dtsOnly: true })],
  build: {
    ssr: true,
    outDir: 'dist/cli',
    emptyOutDir: false,
    rolldownOptions: { input: { index: 'src/api/index.ts' } },
  },
};

/**
 * Chunks for the modules, and their imports, that the popup loads before the verdict. By default the bundler splits
 * them into about a dozen shared files.
 */
const START_UP_CHUNKS = [
  { name: 'commands', test: /src\/extension\/messages\/commands|vite\/preload-helper/ },
  {
    name: 'verdict',
    test: /\/(?:page-check|explain-verdict|verdict-answers|url-link|preferences|lazy-component)\.tsx?$/,
  },
];

const RENDERER_INPUTS = ['index.html', 'host/main.ts', 'page/main.ts'].map((path) => `src/extension/offscreen/${path}`);

const createExtensionConfig = (browser: string): UserConfig => ({
  // Use the browser's decoders instead of bundled tables, also in dependencies.
  resolve: { alias: { '@exodus/bytes/encoding-lite.js': '@exodus/bytes/encoding-browser.js' } },
  build: {
    target: 'esnext',
    outDir: `dist/${browser}`,
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // Inlining constants would duplicate the long public suffix list string at every use site.
      optimization: { inlineConst: false },
      // Modules in src/core have no side effects, so unused ones are removed instead of initializing their tables at
      // start-up.
      treeshake: { moduleSideEffects: [{ test: /\/src\/core\//, sideEffects: false }] },
    },
  },
  plugins: [
    webExtension({
      browser,
      manifest: () => ({ ...readJsonFile('manifest.json'), version: packageJson.version }),
      additionalInputs: [
        'src/extension/content/main.ts',
        'src/extension/ui/report/index.html',
        'src/extension/ui/settings/privacy.html',
        ...(browser === 'chrome' ? RENDERER_INPUTS : []),
      ],
      htmlViteConfig: {
        plugins: [manualPagesPlugin, licencePlugins.collect],
        worker: { plugins: () => [licencePlugins.collect] },
        build: { rolldownOptions: { output: { codeSplitting: { groups: START_UP_CHUNKS } } } },
      },
      scriptViteConfig: {
        plugins: [createBrotliAssetPlugin(browser), licencePlugins.collect],
      },
      // Manifest validation would download a schema.
      skipManifestValidation: true,
      printSummary: false,
    }),
    licencePlugins.emit,
  ],
});

const NODE_BUILDS: Record<string, UserConfig> = { cli: cliConfig, types: declarations };

export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  ...(NODE_BUILDS[mode] ?? createExtensionConfig(mode)),
}));
