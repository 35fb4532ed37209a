import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

function readLicenceNotice(packageDirectory: string): [heading: string, text: string] {
  const { name, version, license, author } = JSON.parse(readFileSync(join(packageDirectory, 'package.json'), 'utf8'));
  const licenceTexts = readdirSync(packageDirectory)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(packageDirectory, file), 'utf8').trim());
  const heading = `${name} ${version} (${license})\nSource: https://www.npmjs.com/package/${name}/v/${version}`;
  const fallbackText = `By ${author?.name ?? author}, under https://spdx.org/licenses/${license}.html`;
  return [heading, licenceTexts.join('\n\n') || fallbackText];
}

/**
 * Returns two Vite plugins: `collect` records the packages included in a bundle, and `emit` writes their licences next
 * to the project's licence. Vite's `build.license` covers only one bundle, and an extension consists of several.
 */
export function createLicencePlugins(): { collect: Plugin; emit: Plugin } {
  const packageDirectories = new Set<string>();
  const collect: Plugin = {
    name: 'collect-licences',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const packageDirectory = /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
        if (packageDirectory) packageDirectories.add(packageDirectory);
      }
    },
  };
  const emit: Plugin = {
    name: 'emit-licences',
    generateBundle() {
      const notices = [...new Map([...packageDirectories].map(readLicenceNotice))]
        .map((notice) => notice.join('\n\n'))
        .sort();
      const parts = ['Crawlsight includes code of these packages, each under its own licence.', ...notices];
      // The byte order mark lets a browser detect the UTF-8 encoding.
      const source = `\uFEFF${parts.join(`\n\n${'='.repeat(80)}\n`)}\n`;
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
      this.emitFile({ type: 'asset', fileName: 'LICENSE.txt', source: readFileSync('LICENSE') });
    },
  };
  return { collect, emit };
}
