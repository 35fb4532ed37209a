// Usage: `npm run release`
import { hash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import packageJson from '../package.json' with { type: 'json' };
import { installAndBuildProject, PROJECT_ROOT, runScriptMain } from './project.ts';

await runScriptMain(async () => {
  // Delete previous build output, so that no stale file is included in the release.
  rmSync(join(PROJECT_ROOT, 'dist'), { recursive: true, force: true });
  installAndBuildProject();
  // Imported dynamically, because the module depends on the packages that were just installed.
  const { zipDirectory } = await import('./zip-directory.ts');
  mkdirSync(join(PROJECT_ROOT, 'dist/release'));
  for (const browser of ['chrome', 'firefox']) {
    const file = `dist/release/${packageJson.name}-${packageJson.version}-${browser}.zip`;
    const zip = zipDirectory(join(PROJECT_ROOT, 'dist', browser));
    writeFileSync(join(PROJECT_ROOT, file), zip);
    console.log(`${hash('sha256', zip)}  ${file}`);
  }
});
