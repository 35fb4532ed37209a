import { isExtensionPage, registerCommandHandlers } from '../messages/commands.ts';
import type { TabCommands } from '../messages/protocol.ts';
import { captureTabSnapshot, readRawHtml, readUnscriptedDom } from './capture-tab-snapshot.ts';
import { captureTabVisit } from './capture-tab-visit.ts';
import { collectDocumentLoad } from './document-load.ts';
import { hasAnnotations, setAnnotations } from './marks/page-annotator.ts';

// Every command injects this script again. The flag is in the extension's isolated world, which the page cannot access.
const INSTALLED_FLAG = Symbol.for('crawlsight.content');

if (!(INSTALLED_FLAG in globalThis)) {
  Object.defineProperty(globalThis, INSTALLED_FLAG, { value: true });
  registerCommandHandlers<TabCommands>(
    {
      'read-page': captureTabSnapshot,
      'read-raw-html': readRawHtml,
      'read-unscripted': readUnscriptedDom,
      'read-visit': captureTabVisit,
      'read-load': collectDocumentLoad,
      'set-marks': setAnnotations,
      'has-annotations': hasAnnotations,
    },
    isExtensionPage,
  );
}
