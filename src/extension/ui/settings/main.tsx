import { render } from 'preact';
import { addEraseListener } from '../state/erase-listener.ts';
import { SettingsPage } from './settings-page.tsx';

let eraseCount = 0;
// Changing `key` remounts the page, which resets the state of every field.
const renderSettingsPage = (): void =>
  render(<SettingsPage key={eraseCount} isErased={eraseCount > 0} />, document.body);

addEraseListener(() => {
  // The background worker has no access to `localStorage` or `sessionStorage`, so clear them here.
  localStorage.clear();
  sessionStorage.clear();
  eraseCount++;
  renderSettingsPage();
});
renderSettingsPage();
