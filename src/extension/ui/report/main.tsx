import { parseTypedUrl } from '../../../core/url/http-url.ts';
import { createLazyComponent } from '../components/lazy-component.tsx';
import { renderPage } from '../components/render-page.ts';
import { addEraseListener } from '../state/erase-listener.ts';
import { currentViewId, eraseViewState } from './navigation/view-state.ts';
import { ReportApp } from './report.tsx';
import { ReportState } from './report-state.ts';
import { SiteUrlForm } from './site-url-form.tsx';

const ListPage = createLazyComponent(async () => (await import('./list/list-page.tsx')).ListPage);

addEraseListener(() => {
  eraseViewState();
  location.replace(location.pathname);
});

const searchParams = new URLSearchParams(location.search);
const siteParameter = searchParams.get('site') ?? '';
const siteUrl = parseTypedUrl(siteParameter);

const fallbackPage = currentViewId.peek() === 'list' ? <ListPage /> : <SiteUrlForm initialText={siteParameter} />;
renderPage(siteUrl ? <ReportApp report={new ReportState(siteUrl, searchParams.get('run'))} /> : fallbackPage);
