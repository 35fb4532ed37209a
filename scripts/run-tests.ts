// Usage: `npm test [-- VITEST ARGUMENTS]`
import { CMS_PACKAGES, getCmsPackageVersions } from '../test/real-sites/debian-packages.ts';
import { installAndBuildProject, runNode, runScriptMain } from './project.ts';

await runScriptMain(async () => {
  installAndBuildProject();
  // Imported dynamically, because the module depends on the packages that were just installed.
  const { ensureBrowser } = await import('./install-browser.ts');
  await runNode('node_modules/vitest/vitest.mjs', ['run', ...process.argv.slice(2)], {
    CHROME_PATH: await ensureBrowser(),
  });
  const { firefoxPath } = await import('../test/browser/firefox-launch.ts');
  if (!firefoxPath) console.warn('The Firefox tests were skipped: install Firefox, or set FIREFOX_PATH.');
  if (!getCmsPackageVersions()) {
    console.warn(
      `The WordPress and MediaWiki tests were skipped: install the Debian packages ${CMS_PACKAGES.join(' ')}.`,
    );
  }
});
