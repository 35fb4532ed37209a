// Without `tsconfig: false`, the project's tsconfig.json would compile JSX for Preact.
export default { build: { rolldownOptions: { tsconfig: false } }, oxc: { jsx: { importSource: 'react' } } };
