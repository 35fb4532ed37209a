import { clickFirefoxPopupControl, useFirefox, waitForFirefoxVerdict } from './firefox-driver.ts';
import { expectText } from './popup-driver.ts';
import { defineTabHistoryCases, type PopupBrowser } from './tab-history-cases.ts';

const getFirefox = useFirefox();

const driver: PopupBrowser = {
  canRender: false,
  async openTab(url) {
    const tab = await getFirefox().browser.newPage();
    await tab.bringToFront();
    await tab.goto(url);
    return tab;
  },
  stopBackground: () => getFirefox().terminateBackground(),
  readLocalStorage: () =>
    getFirefox().extensionPage.evaluate(async () => JSON.stringify(await chrome.storage.local.get())),
  async clickIcon(tab) {
    const popup = await getFirefox().clickIcon(tab);
    return {
      getReason: async () => (await waitForFirefoxVerdict(popup)).reason,
      expectText: (expected, selector) => expectText(popup, expected, selector),
      clickButton: (name) => clickFirefoxPopupControl(popup, name),
    };
  },
};

defineTabHistoryCases(() => driver);
