import { removeUserInfo } from '../../../../core/url/user-info.ts';

/** The filters and the selection of a view. An empty string means unset. */
export type ViewParameters = Readonly<Record<string, string>>;

export interface ViewLocation {
  viewId: string;
  parameters: ViewParameters;
}

/** Returns the URL fragment of a view, such as `#pages?status=404`. */
export function formatViewHash({ viewId, parameters }: ViewLocation): string {
  // Remove URL credentials from typed text, because the browser stores the fragment in its history.
  const entries = Object.entries(parameters)
    .filter(([, value]) => value !== '')
    .map(([name, value]) => [name, name === 'url' ? value : removeUserInfo(value)]);
  return entries.length > 0 ? `#${viewId}?${new URLSearchParams(entries)}` : `#${viewId}`;
}

export function parseViewHash(hash: string, defaultViewId = 'overview'): ViewLocation {
  const [, viewId, query] = /^#?([^/?]*)[^?]*\??(.*)/s.exec(hash)!;
  return { viewId: viewId || defaultViewId, parameters: Object.fromEntries(new URLSearchParams(query)) };
}
