/** `#/` and `#!/` are a hash router's root view, which is also what the URL without a fragment shows. */
const ROOT_FRAGMENT = /^(?:#!?\/?)?$/;

const hasViewFragment = (url: string): boolean => !ROOT_FRAGMENT.test(new URL(url).hash);

/**
 * Returns true unless the document has only shown the view that a crawler gets by loading the URL without a fragment or
 * interaction. `loadedUrl` is the document's initial URL.
 */
export function hasShownOtherViews(loadedUrl: string): boolean {
  // Firefox before 147 has no Navigation API, and a document with an opaque origin has no entries.
  const { navigation } = window as { navigation?: Navigation };
  if (!navigation?.activation || !navigation.currentEntry) return true;
  if ([loadedUrl, location.href].some(hasViewFragment)) return true;
  if (navigation.entries().filter(({ sameDocument }) => sameDocument).length > 1) return true;

  // `replaceState` leaves no entry, and leaving the document drops its forward entries. Routers also replace the entry
  // at start-up, as they do for a crawler, so these two count only after user input.
  const { entry, navigationType } = navigation.activation;
  const hasLostEntries = entry.id !== navigation.currentEntry.id || navigationType === 'traverse';
  // `navigator.userActivation` cannot be used: in Chromium, a message from the popup activates the page.
  return hasLostEntries && performance.getEntriesByType('first-input').length > 0;
}
