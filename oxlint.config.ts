import { defineConfig, type OxlintOverride } from 'oxlint';

/** The directories of `src/core`. Each may import only those before it. */
const CORE_LAYERS = [
  'url',
  'text',
  'http',
  'parsers',
  'model',
  'verdict',
  'audit',
  'findings',
  'compare',
  'presentation',
  'formats',
];

/** For each directory outside `src/core`, the directories that it may import besides `core`. */
const ALLOWED_IMPORTS: Record<string, string[]> = {
  crawler: [],
  page: [],
  node: ['crawler', 'page'],
  api: ['crawler', 'node'],
  cli: ['crawler', 'api', 'node'],
  'extension/messages': [],
  'extension/storage': ['crawler'],
  'extension/background': ['crawler', 'api', 'messages', 'storage'],
  'extension/content': ['page', 'messages'],
  'extension/offscreen': ['crawler', 'page', 'messages'],
  'extension/ui': ['messages', 'storage'],
};

const NODE_DIRECTORIES = ['node', 'api', 'cli'];
const OUTER_DIRECTORIES = Object.keys(ALLOWED_IMPORTS).map((directory) => directory.replace('extension/', ''));

function restrictImports(directory: string, forbiddenDirectories: string[]): OxlintOverride {
  const patterns = [
    {
      regex: `^(\\.\\./)+(extension/)?(${forbiddenDirectories.join('|')})/`,
      message: `src/${directory} must not import from ${forbiddenDirectories.join(', ')}.`,
    },
  ];
  if (!NODE_DIRECTORIES.includes(directory))
    patterns.push({ regex: '^node:', message: 'This code runs in a browser.' });
  if (!directory.startsWith('extension/')) {
    patterns.push({ regex: '^webextension-polyfill$', message: 'This code runs in Node.' });
  }
  return { files: [`src/${directory}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import'],
  categories: { correctness: 'error' },
  ignorePatterns: ['dist'],
  rules: {
    eqeqeq: 'error',
    'prefer-const': 'error',
    'import/no-cycle': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/explicit-module-boundary-types': 'error',
    'typescript/no-misused-promises': ['error', { checksVoidReturn: false }],
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
  },
  overrides: [
    ...CORE_LAYERS.map((layer, index) =>
      restrictImports(`core/${layer}`, [...CORE_LAYERS.slice(index + 1), ...OUTER_DIRECTORIES]),
    ),
    ...Object.entries(ALLOWED_IMPORTS).map(([directory, allowedDirectories]) =>
      restrictImports(
        directory,
        OUTER_DIRECTORIES.filter((name) => !directory.endsWith(name) && !allowedDirectories.includes(name)),
      ),
    ),
    // The extension imports this part of the API.
    restrictImports('api/setup', ['node', 'cli', 'extension']),
    {
      files: ['test/**', 'bench/**', 'scripts/**'],
      rules: {
        'typescript/explicit-module-boundary-types': 'off',
        'typescript/require-array-sort-compare': 'off',
      },
    },
  ],
});
