import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { parseTypedUrl } from '../../../core/url/http-url.ts';
import { buildReportUrl } from '../state/report-url.ts';
import { RecentSites } from './recent-sites.tsx';
import { ImportRunButton } from './run-file/run-file-buttons.tsx';

/** Renders a site URL form instead of the report if the `site` parameter is missing or invalid. */
export function SiteUrlForm({ initialText }: { initialText: string }): JSX.Element {
  const inputText = useSignal(initialText);
  const isInvalid = useSignal(initialText !== '');
  function handleSubmit(event: Event): void {
    event.preventDefault();
    const siteUrl = parseTypedUrl(inputText.value);
    isInvalid.value = siteUrl === null;
    if (siteUrl) location.assign(buildReportUrl({ siteUrl, view: location.hash.slice(1) }));
  }
  return (
    <main class="site-form">
      <img src="/icons/icon-128.png" width={48} height={48} alt="" />
      <h1>Crawlsight</h1>
      <label for="site">Which site do you want to look at?</label>
      <form onSubmit={handleSubmit}>
        <input
          id="site"
          value={inputText}
          onInput={({ currentTarget }) => (inputText.value = currentTarget.value)}
          placeholder="example.com"
          inputMode="url"
          spellcheck={false}
          autofocus
          aria-invalid={isInvalid.value}
          aria-describedby="refusal"
        />
        <button class="primary">Open</button>
      </form>
      <p id="refusal" role="alert">
        {isInvalid.value && 'Type an http or https URL, such as example.com or localhost:3000.'}
      </p>
      <ImportRunButton />
      <a href="?list">Or check a list of URLs</a>
      <RecentSites />
    </main>
  );
}
