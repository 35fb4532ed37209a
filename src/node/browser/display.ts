/** Returns true if a graphical display is available. macOS and Windows always have one. */
export function hasDisplay(): boolean {
  if (process.platform === 'darwin' || process.platform === 'win32') return true;
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Returns the instructions for loading the extension manually in the user's own browser. */
export function formatManualInstallSteps(extensionDirectory: string): string {
  return [
    'To load the extension in Chrome, Chromium or Edge by hand:',
    '  1. Open chrome://extensions and turn on Developer mode.',
    `  2. Choose "Load unpacked" and pick ${extensionDirectory}`,
    '  3. Pin Crawlsight from the puzzle-piece menu, and click it on any page.',
  ].join('\n');
}
